#include "rcp/measure/ProcessorSharing.h"

#include <algorithm>
#include <numeric>

namespace rcp {

// Water filling: the link with the least to give each flow settles the rate of all that cross it.
void ProcessorSharing::share() {
    fairShares_.assign(links_.size(), NAN);
    unsettledFlows_.assign(links_.size(), 0);
    for (Route& route : routes_) {
        if (flowsOf(route) > 0) {
            unsettled_.push_back(&route);
            for (const std::size_t link : route.links) {
                unsettledFlows_[link] += flowsOf(route);
            }
        }
    }
    contested_.resize(links_.size());
    std::iota(contested_.begin(), contested_.end(), 0);
    while (!unsettled_.empty()) {
        const auto isSettled = [&](std::size_t link) { return unsettledFlows_[link] <= 0; };
        contested_.erase(std::remove_if(contested_.begin(), contested_.end(), isSettled), contested_.end());
        double least = INFINITY;
        std::size_t bottleneck = 0;
        for (const std::size_t link : contested_) {
            if (links_[link].spare / unsettledFlows_[link] < least) {
                least = links_[link].spare / unsettledFlows_[link];
                bottleneck = link;
            }
        }
        fairShares_[bottleneck] = least;
        const auto held = std::partition(unsettled_.begin(), unsettled_.end(), [&](const Route* route) {
            return std::count(route->links.begin(), route->links.end(), bottleneck) == 0;
        });
        std::for_each(held, unsettled_.end(), [&](Route* route) { settle(*route, least); });
        unsettled_.erase(held, unsettled_.end());
    }
}

void ProcessorSharing::settle(Route& route, double rate) {
    route.rate = rate;
    for (const std::size_t link : route.links) {
        links_[link].spare -= rate * flowsOf(route);
        unsettledFlows_[link] -= flowsOf(route);
    }
}

}  // namespace rcp
