#pragma once

#include <set>
#include <vector>

#include "rcp/traffic/TraceFile.h"
#include "rcp/traffic/WebSessions.h"

namespace rcp {

/// A group's flows in the order of their starts, of all kinds together. They depend only on the
/// parameters, the seed and the group's index; the network sets just the starts of those that follow others.
class FlowGenerator {
public:
    /// What the traffic needs to know of the group's path.
    struct Path {
        Rate loadCapacity;  ///< What loads are a share of.
        Time delay{};       ///< Of propagation, one way.
    };

    FlowGenerator(const Parameters& group, const Path& path, std::uint64_t seed, int index, const DelayDraw& drawDelay);

    /// `never` when no flow is due.
    Time nextStart() const {
        return std::min(
            {nextTraced(), first(longLivedStarts_), arrivals_.next(), first(replacements_), web_.nextStart()});
    }
    FlowSpec take();
    /// The receiver has all of a flow. This may change `nextStart`.
    void completed(Time now, const FlowSpec& flow);

    /// Changes the number of long-lived flows. New ones start within startSpread, which may change
    /// `nextStart`. Returns how many of those that have started must go on; the engine stops the newest of the rest.
    std::size_t setLongLived(Time now, std::int64_t count);

private:
    using Starts = std::multiset<Time>;

    static Time first(const Starts& starts) { return starts.empty() ? never : *starts.begin(); }
    Time nextTraced() const { return tracedTaken_ < traced_.size() ? traced_[tracedTaken_].start : never; }
    void plan(Starts& starts, Time at) const;

    SizeDistribution sizes_;
    DelayDraw drawDelay_;
    Random sizeStream_;
    Random spreadStream_;
    Random delayStream_;
    Random replacementStream_;
    Random replacementDelayStream_;
    ArrivalProcess arrivals_;
    WebSessions web_;
    std::vector<TracedFlow> traced_;
    std::size_t tracedTaken_ = 0;
    Starts longLivedStarts_;
    std::size_t longLivedStarted_ = 0;
    Starts replacements_;
    double startSpread_;
    Time start_;
    Time stop_;
};

}  // namespace rcp
