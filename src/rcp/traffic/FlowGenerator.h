#pragma once

#include <set>
#include <vector>

#include "rcp/traffic/FlowSpec.h"
#include "rcp/traffic/SizeDistribution.h"

namespace rcp {

/// A group's flows in the order of their starts: long-lived, Poisson and traced ones together.
/// They depend only on the parameters, the seed and the group's index, never on the network.
class FlowGenerator {
public:
    /// Draws a flow's own delay from the stream that it is given.
    using DelayDraw = std::function<Time(Random&)>;

    /// `firstLink` is the capacity that `load` is a share of.
    FlowGenerator(const Parameters& group, Rate firstLink, std::uint64_t seed, int index, DelayDraw drawDelay);

    /// `never` when no flow is left.
    Time nextStart() const { return std::min({nextTraced().start, nextLongLived(), nextArrival_}); }
    FlowSpec take();

    /// Changes the number of long-lived flows. New ones start within startSpread, which may change
    /// `nextStart`. Returns how many of those that have started must go on; the engine stops the newest of the rest.
    std::size_t setLongLived(Time now, std::int64_t count);

private:
    FlowSpec nextTraced() const { return tracedTaken_ < traced_.size() ? traced_[tracedTaken_] : FlowSpec{}; }
    Time nextLongLived() const { return longLivedStarts_.empty() ? never : *longLivedStarts_.begin(); }
    void drawArrival();

    SizeDistribution sizes_;
    DelayDraw drawDelay_;
    Random arrivalStream_;
    Random sizeStream_;
    Random spreadStream_;
    Random delayStream_;
    std::vector<FlowSpec> traced_;
    std::size_t tracedTaken_ = 0;
    std::multiset<Time> longLivedStarts_;
    std::size_t longLivedStarted_ = 0;
    double startSpread_;
    double meanGap_ = 0;
    Time nextArrival_ = never;
    Time start_;
    Time stop_;
};

}  // namespace rcp
