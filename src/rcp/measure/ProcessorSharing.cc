#include "rcp/measure/ProcessorSharing.h"

#include <algorithm>

namespace rcp {

std::size_t ProcessorSharing::addLink(Rate capacity) {
    links_.push_back({capacity.bps()});
    return links_.size() - 1;
}

std::size_t ProcessorSharing::addRoute(std::vector<std::size_t> links, Bytes packetLength) {
    Route& route = routes_.emplace_back();
    route.links = std::move(links);
    route.packetBits = static_cast<double>(packetLength * bitsPerByte);
    return routes_.size() - 1;
}

void ProcessorSharing::start(std::size_t route, const FlowSpec& flow) {
    advance(flow.start);
    Route& target = routes_[route];
    if (flow.isLongLived()) {
        ++target.longLived;
    } else {
        target.jobs.push({target.served + static_cast<double>(flow.size) * target.packetBits, flow});
    }
    share();
}

void ProcessorSharing::stopLongLived(Time now, std::size_t route) {
    advance(now);
    --routes_[route].longLived;
    share();
}

void ProcessorSharing::setLongLived(std::size_t route, std::int64_t flows) {
    routes_[route].longLived = flows;
    share();
}

void ProcessorSharing::setCapacity(Time now, std::size_t link, Rate capacity) {
    advance(now);
    links_[link].capacity = capacity.bps();
    share();
}

void ProcessorSharing::advance(Time now) {
    const double until = toSeconds(now);
    for (;;) {
        double soonest = INFINITY;
        std::size_t index = 0;
        for (std::size_t i = 0; i < routes_.size(); ++i) {
            const Route& route = routes_[i];
            if (!route.jobs.empty()) {
                const double done = now_ + std::max(route.jobs.top().doneAt - route.served, 0.0) / route.rate;
                if (done < soonest) {
                    soonest = done;
                    index = i;
                }
            }
        }
        if (soonest > until) {
            serve(until);
            return;
        }
        serve(soonest);
        onServed_(index, routes_[index].jobs.top().flow, soonest);
        routes_[index].jobs.pop();
        share();
    }
}

void ProcessorSharing::serve(double until) {
    for (Route& route : routes_) {
        route.served += route.rate * (until - now_);
    }
    now_ = until;
}

// Water filling: the link with the least to give each flow settles the rate of all that cross it.
void ProcessorSharing::share() {
    for (Link& link : links_) {
        link.spare = link.capacity;
        link.unsettledFlows = 0;
        link.fairShare = NAN;
    }
    for (Route& route : routes_) {
        route.rate = 0;
        route.settled = route.flows() == 0;
        for (const std::size_t link : route.links) {
            links_[link].unsettledFlows += route.flows();
        }
    }
    for (;;) {
        double least = INFINITY;
        std::size_t bottleneck = links_.size();
        for (std::size_t i = 0; i < links_.size(); ++i) {
            if (links_[i].unsettledFlows > 0 && links_[i].spare / links_[i].unsettledFlows < least) {
                least = links_[i].spare / links_[i].unsettledFlows;
                bottleneck = i;
            }
        }
        if (bottleneck == links_.size()) {
            return;
        }
        links_[bottleneck].fairShare = least;
        for (Route& route : routes_) {
            if (!route.settled && std::count(route.links.begin(), route.links.end(), bottleneck) > 0) {
                settle(route, least);
            }
        }
    }
}

void ProcessorSharing::settle(Route& route, double rate) {
    route.rate = rate;
    route.settled = true;
    for (const std::size_t link : route.links) {
        links_[link].spare -= rate * route.flows();
        links_[link].unsettledFlows -= route.flows();
    }
}

}  // namespace rcp
