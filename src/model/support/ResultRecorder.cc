#include <omnetpp.h>

namespace rcpsim {

using namespace omnetpp;

/// `record=result` stores an emitted value as a scalar under the statistic's own name, where the
/// stock recorders would append their mode. A named details object is added in brackets.
class ResultRecorder : public cNumericResultRecorder {
protected:
    void collect(simtime_t_cref /*time*/, double value, cObject* details) override {
        std::string name = getStatisticName();
        if (details != nullptr) {
            name += std::string("[") + details->getName() + "]";
        }
        opp_string_map attributes = getStatisticAttributes();
        getEnvir()->recordScalar(getComponent(), name.c_str(), value, &attributes);
    }

    void tweakTitle(opp_string& /*title*/) override {}
};

Register_ResultRecorder2("result", ResultRecorder, "Records each value as a scalar named like the statistic.");

}  // namespace rcpsim
