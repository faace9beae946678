#pragma once

#include <unordered_map>

#include "rcp/base/RecentPeak.h"
#include "rcp/header/RcpFields.h"
#include "rcp/router/RouterScheme.h"

namespace rcp {

/// Holds each flow to the rate that this router gave it, with a token bucket for each.
///
/// An honest flow follows a new rate only a round trip later, so its bucket fills at the highest
/// rate that it was given in the last two to four of its round trips.
class Policer {
public:
    Policer(double burstPackets, Time longestRtt) : burstPackets_(burstPackets), longestRtt_(longestRtt) {}

    /// `offered` is what a flow gets that has not been given a rate yet.
    bool admits(Time now, const PacketView& packet, Rate offered);
    /// The packet leaves with its stamp. `meanRtt` stands in for an RTT that it does not state.
    void gave(Time now, std::uint64_t flow, const RcpFields& header, Time meanRtt);
    /// Frees the state of flows that have gone quiet.
    void sweep(Time now);

    std::int64_t drops() const { return drops_; }

private:
    struct Bucket {
        RecentPeak given;
        double debt = 0;  // Bytes sent ahead of the rate.
        double longestPacket = 0;
        Time lastArrival{};
    };

    double burstPackets_;
    Time longestRtt_;
    std::unordered_map<std::uint64_t, Bucket> buckets_;
    Time lastSweep_{};
    std::int64_t drops_ = 0;
};

}  // namespace rcp
