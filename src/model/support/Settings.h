#pragma once

#include <omnetpp.h>

#include "rcp/base/Parameters.h"

// What a run was asked to do, in the terms of src/rcp.
namespace rcpsim {

/// A module's parameters, without the volatile ones. Throws if one is outside its @min, @max, @above or @even.
rcp::Parameters parametersOf(const omnetpp::cComponent& module);

/// The value of a NED type's @scheme property.
std::string schemeOf(const omnetpp::cComponent& module);

/// The NED type that holds a protocol's parameters: "r-tcp" gives "RTcpSender".
std::string senderType(const std::string& protocol);

/// Throws if there is none.
omnetpp::cModuleType& findSenderType(const std::string& protocol);

/// The value of a property of that type, or else `otherwise`.
std::string senderProperty(const std::string& protocol, const char* name, const char* otherwise);

/// Whether that type has a property.
bool senderHas(const std::string& protocol, const char* property);

/// Whether it is a Testbed's Host.
inline bool isHost(const omnetpp::cModule& node) {
    return node.getProperties()->get("host") != nullptr;
}

/// All do, but a Testbed's port that is told not to.
bool recordsVectors(const omnetpp::cModule& interface);

/// The time between the points of vectors, from the module's sampleInterval and the run's length.
rcp::Time sampleIntervalOf(const omnetpp::cComponent& module);

std::uint64_t seedSet();

}  // namespace rcpsim
