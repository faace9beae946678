#pragma once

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
    Time nextStart() const { return std::min(nextListed().start, nextArrival_); }
    FlowSpec take();

private:
    FlowSpec nextListed() const { return listedTaken_ < listed_.size() ? listed_[listedTaken_] : FlowSpec{}; }
    void drawArrival();

    SizeDistribution sizes_;
    DelayDraw drawDelay_;
    Random arrivalStream_;
    Random sizeStream_;
    Random delayStream_;
    std::vector<FlowSpec> listed_;  // Long-lived and traced flows.
    std::size_t listedTaken_ = 0;
    double meanGap_ = 0;
    Time nextArrival_ = never;
    Time stop_;
};

}  // namespace rcp
