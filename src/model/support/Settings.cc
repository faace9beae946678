#include "model/support/Settings.h"

#include <filesystem>

#include "model/support/Convert.h"
#include "rcp/measure/Recorder.h"

namespace rcpsim {

using omnetpp::cPar;
using omnetpp::cProperty;
using omnetpp::cRuntimeError;

namespace {

template <typename Holds>
void checkBound(const cPar& parameter, double value, const char* property, const char* words, Holds holds) {
    const cProperty* bound = parameter.getProperties()->get(property);
    if (bound == nullptr) {
        return;
    }
    const char* text = bound->getValue(cProperty::DEFAULTKEY);
    if (!holds(value, omnetpp::cValue::parseQuantity(text, parameter.getUnit()))) {
        throw cRuntimeError("%s is %s, but must be %s %s (set at %s)", parameter.getFullPath().c_str(),
                            parameter.str().c_str(), words, text, parameter.getSourceLocation().c_str());
    }
}

double numberOf(const cPar& parameter) {
    const double value =
        parameter.getType() == cPar::INT ? static_cast<double>(parameter.intValue()) : parameter.doubleValue();
    checkBound(parameter, value, "min", "at least", std::greater_equal<>());
    checkBound(parameter, value, "max", "at most", std::less_equal<>());
    checkBound(parameter, value, "above", "above", std::greater<>());
    if (parameter.getProperties()->get("even") != nullptr && std::fmod(value, 2) != 0) {
        throw cRuntimeError("%s is %s, but must be even (set at %s)", parameter.getFullPath().c_str(),
                            parameter.str().c_str(), parameter.getSourceLocation().c_str());
    }
    return omnetpp::opp_strcmp(parameter.getUnit(), "b") == 0 ? value / rcp::bitsPerByte : value;
}

std::string textOf(const cPar& parameter) {
    std::string text = parameter.stdstringValue();
    if (text.empty() || parameter.getProperties()->get("inputFile") == nullptr) {
        return text;
    }
    return (std::filesystem::path(omnetpp::opp_nulltoempty(parameter.getBaseDirectory())) / text).string();
}

/// OMNeT++ shows a NED type's properties only through a module of that type, and there may be none.
struct TypeProperties : omnetpp::cComponentType {
    static const omnetpp::cProperties& of(const cComponentType& type) {
        return *(type.*&TypeProperties::getProperties)();
    }
};

}  // namespace

rcp::Parameters parametersOf(const omnetpp::cComponent& module) {
    rcp::Parameters values;
    for (int i = 0; i < module.getNumParams(); ++i) {
        const cPar& parameter = module.par(i);
        if (parameter.isVolatile()) {
            continue;
        }
        if (parameter.isNumeric()) {
            values.set(parameter.getName(), numberOf(parameter));
        } else if (parameter.getType() == cPar::BOOL) {
            values.set(parameter.getName(), parameter.boolValue() ? 1.0 : 0.0);
        } else if (parameter.getType() == cPar::STRING) {
            values.set(parameter.getName(), textOf(parameter));
        }
    }
    return values;
}

std::string schemeOf(const omnetpp::cComponent& module) {
    const cProperty* property = module.getProperties()->get("scheme");
    if (property == nullptr) {
        throw cRuntimeError("The NED type %s has no @scheme property", module.getNedTypeName());
    }
    return property->getValue(cProperty::DEFAULTKEY);
}

std::string senderType(const std::string& protocol) {
    std::string type;
    for (const std::string& word : omnetpp::opp_split(protocol, "-")) {
        type += omnetpp::opp_strupper(word.substr(0, 1).c_str()) + word.substr(word.empty() ? 0 : 1);
    }
    return type + "Sender";
}

omnetpp::cModuleType& findSenderType(const std::string& protocol) {
    const std::string wanted = senderType(protocol);
    const omnetpp::cRegistrationList& types = *omnetpp::internal::componentTypes.getInstance();
    for (int i = 0; i < types.size(); ++i) {
        auto* type = dynamic_cast<omnetpp::cModuleType*>(types.get(i));
        if (type != nullptr && wanted == type->getName()) {
            return *type;
        }
    }
    throw cRuntimeError("There is no protocol '%s': no NED type is named %s", protocol.c_str(), wanted.c_str());
}

std::string senderProperty(const std::string& protocol, const char* name, const char* otherwise) {
    const cProperty* property = TypeProperties::of(findSenderType(protocol)).get(name);
    return property == nullptr ? otherwise : property->getValue(cProperty::DEFAULTKEY);
}

bool senderHas(const std::string& protocol, const char* property) {
    return TypeProperties::of(findSenderType(protocol)).get(property) != nullptr;
}

bool recordsVectors(const omnetpp::cModule& interface) {
    return !interface.hasPar("recordVectors") || interface.par("recordVectors").boolValue();
}

rcp::Time sampleIntervalOf(const omnetpp::cComponent& module) {
    const double limit =
        omnetpp::getEnvir()->getConfig()->getAsDouble(omnetpp::cConfigOption::get("sim-time-limit"), -1);
    return rcp::sampleInterval(rcp::fromSeconds(module.par("sampleInterval").doubleValue()),
                               limit > 0 ? rcp::fromSeconds(limit) : rcp::never);
}

std::uint64_t seedSet() {
    return static_cast<std::uint64_t>(std::stoll(omnetpp::getEnvir()->getConfigEx()->getVariable(CFGVAR_SEEDSET)));
}

}  // namespace rcpsim
