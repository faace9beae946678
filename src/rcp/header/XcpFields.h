#pragma once

#include <limits>

#include "rcp/header/HeaderFormat.h"

namespace rcp {

/// XCP's header (Zhang §3.4), in seconds and bytes per second.
struct XcpFields {
    static const HeaderFormat format;
    /// The delta that a sender asks for: all that it can get.
    static constexpr double greedy = std::numeric_limits<double>::infinity();
    /// The most that the field holds as bytes, which is what that request then becomes.
    static constexpr double largestDelta = std::numeric_limits<std::int32_t>::max();

    double interval = 0;      ///< X: the time between the flow's packets.
    double rtt = 0;           ///< Zero while the sender has no estimate.
    double delta = 0;         ///< The change of throughput that this packet brings. Routers only lower it.
    double reverseDelta = 0;  ///< The sum of the deltas that have arrived since the last answer.
};

}  // namespace rcp
