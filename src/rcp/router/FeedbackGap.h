#pragma once

#include <utility>

#include "rcp/base/Units.h"

namespace rcp {

/// How long the flows on a link go without news of its rate.
///
/// The papers' routers expect flows to answer within an RTT. But a flow hears only when it sends, and where many
/// share a link that is less often. A router that still steps by the RTT then overshoots without end.
class FeedbackGap {
public:
    /// A flow hears once for so many bytes that it sends. With none, the gap is always zero.
    explicit FeedbackGap(double bytesPerFeedback) : bytesPerFeedback_(bytesPerFeedback) {}

    /// For each packet of a flow that follows the router.
    void count(Bytes length) { bytes_ += length; }

    /// Call at the end of each interval. `rate` is what the router offers.
    ///
    /// The gap is that at the rate with which these flows would fill the link. So a few flows that other traffic
    /// has starved do not slow the router down.
    Time update(Time interval, Time rtt, Rate rate, Rate capacity) {
        constexpr Bytes enoughToAverage = 32'000;
        constexpr double deepestLull = 4;
        const double load = Rate::of(std::exchange(bytes_, 0), interval) / capacity;
        const Time memory = std::max({interval, rtt, capacity.timeFor(enoughToAverage)});
        recentLoad_ += toSeconds(interval) / toSeconds(memory) * (load - recentLoad_);
        // Over less than a gap the average would follow the flows' bunches, and steps would weigh more between them.
        load_ += toSeconds(interval) / toSeconds(std::max(memory, gap_)) * (load - load_);
        // But a link that has fallen silent must not wait out a gap of minutes.
        load_ = std::min(load_, deepestLull * recentLoad_);
        gap_ = fromSeconds(std::min(load_, 1.0) * bytesPerFeedback_ * bitsPerByte / rate.bps());
        return gap_;
    }

private:
    double bytesPerFeedback_;
    Bytes bytes_ = 0;
    double recentLoad_ = 0;
    double load_ = 0;
    Time gap_{};
};

}  // namespace rcp
