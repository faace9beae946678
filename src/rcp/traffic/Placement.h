#pragma once

#include <functional>

#include "rcp/traffic/HostPairs.h"

namespace rcp {

/// What a group's traffic needs to know of the network.
struct Placement {
    /// Half the RTT of propagation, for the group's flow with this number.
    using DelayOf = std::function<Time(Ends, std::uint64_t)>;

    /// For a group with one path, whose propagation takes so long one way.
    static DelayOf always(Time delay) {
        return [delay](Ends /*ends*/, std::uint64_t /*flow*/) { return delay; };
    }

    Rate loadCapacity;  ///< What loads are a share of.
    DelayOf delayOf = always({});
    HostPairs pairs = HostPairs();
};

}  // namespace rcp
