#pragma once

#include "rcp/measure/FluidNetwork.h"

namespace rcp {

/// The ideal that RCP aims at: max-min fair rates, which on one link is processor sharing.
class ProcessorSharing final : public FluidNetwork {
public:
    using FluidNetwork::FluidNetwork;

    /// The bit/s of each flow that the link holds back, or not a number if it holds back none.
    double fairShare(std::size_t link) const { return link < fairShares_.size() ? fairShares_[link] : NAN; }
    /// The bits that a flow on the route would have got so far, had it always been there.
    double served(std::size_t route) const { return routes_[route].served; }

private:
    static double flowsOf(const Route& route) {
        return static_cast<double>(route.jobs.size()) + static_cast<double>(route.longLived);
    }

    void share() override;
    void settle(Route& route, double rate);

    std::vector<double> fairShares_;      // By link,
    std::vector<double> unsettledFlows_;  // likewise.
    std::vector<Route*> unsettled_;
    std::vector<std::size_t> contested_;  // The links that they cross.
};

}  // namespace rcp
