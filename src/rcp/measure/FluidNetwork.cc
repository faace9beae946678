#include "rcp/measure/FluidNetwork.h"

namespace rcp {

std::size_t FluidNetwork::addLink(Rate capacity) {
    links_.push_back({capacity.bps()});
    return links_.size() - 1;
}

std::size_t FluidNetwork::addRoute(std::vector<std::size_t> links, Bytes packetLength) {
    routes_.emplace_back();
    replaceRoute(routes_.size() - 1, std::move(links), packetLength);
    return routes_.size() - 1;
}

void FluidNetwork::replaceRoute(std::size_t route, std::vector<std::size_t> links, Bytes packetLength) {
    routes_[route].links = std::move(links);
    routes_[route].packetBits = static_cast<double>(packetLength * bitsPerByte);
    routes_[route].served = 0;
}

void FluidNetwork::start(std::size_t route, const FlowSpec& flow) {
    advance(flow.start);
    Route& target = routes_[route];
    if (flow.isLongLived()) {
        ++target.longLived;
    } else {
        prepareChange(target);
        target.jobs.push({target.served + static_cast<double>(flow.size) * target.packetBits, flow});
    }
    shareAnew();
}

void FluidNetwork::stopLongLived(Time now, std::size_t route) {
    advance(now);
    setLongLived(route, routes_[route].longLived - 1);
}

void FluidNetwork::setLongLived(std::size_t route, std::int64_t flows) {
    routes_[route].longLived = flows;
    shareAnew();
}

void FluidNetwork::addFixedLoad(Time now, std::size_t route, Rate rate) {
    advance(now);
    for (const std::size_t link : routes_[route].links) {
        links_[link].fixedLoad += rate.bps();
    }
    shareAnew();
}

void FluidNetwork::setCapacity(Time now, std::size_t link, Rate capacity) {
    advance(now);
    links_[link].capacity = capacity.bps();
    shareAnew();
}

void FluidNetwork::advance(Time now) {
    const double until = toSeconds(now);
    for (;;) {
        double soonest = INFINITY;
        std::size_t index = 0;
        for (std::size_t i = 0; i < routes_.size(); ++i) {
            const Route& route = routes_[i];
            if (!route.jobs.empty() && route.rate > 0) {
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
        prepareChange(routes_[index]);
        onServed_(index, routes_[index].jobs.top().flow, soonest);
        routes_[index].jobs.pop();
        shareAnew();
    }
}

Rate FluidNetwork::slowestLink(std::size_t route) const {
    double slowest = INFINITY;
    for (const std::size_t link : routes_[route].links) {
        slowest = std::min(slowest, links_[link].capacity);
    }
    return Rate::bitsPerSecond(slowest);
}

void FluidNetwork::serve(double until) {
    for (Route& route : routes_) {
        route.served += route.rate * (until - now_);
    }
    now_ = until;
}

void FluidNetwork::shareAnew() {
    for (Link& link : links_) {
        link.spare = std::max(link.capacity - link.fixedLoad, 0.0);
    }
    for (Route& route : routes_) {
        route.rate = 0;
    }
    share();
}

}  // namespace rcp
