#include "rcp/measure/IdealFlows.h"

namespace rcp {

// A schedule that is off has the links and routes, and no flows.
std::size_t IdealFlows::addLink(Rate capacity) {
    shortestFirst_.addLink(capacity);
    return sharing_.addLink(capacity);
}

void IdealFlows::setRoute(std::size_t route, const std::vector<std::size_t>& links, Bytes packetLength, Time delay,
                          Time returnDelay) {
    for (FluidNetwork* network : std::initializer_list<FluidNetwork*>{&sharing_, &shortestFirst_}) {
        if (route == routes_.size()) {
            network->addRoute(links, packetLength);
        } else {
            network->replaceRoute(route, links, packetLength);
        }
    }
    routes_.resize(std::max(routes_.size(), route + 1));
    routes_[route] = {delay, returnDelay, static_cast<double>(packetLength * bitsPerByte), {}};
    routes_[route].slowestLink.set(Time::zero(), sharing_.slowestLink(route));
}

void IdealFlows::setCapacity(Time now, std::size_t link, Rate capacity) {
    apply([&](FluidNetwork& network) { network.setCapacity(now, link, capacity); });
    sharing_.noteCapacity(link, capacity);
    for (std::size_t route = 0; route < routes_.size(); ++route) {
        if (sharing_.crosses(route, link)) {
            routes_[route].slowestLink.set(now, sharing_.slowestLink(route));
        }
    }
}

void IdealFlows::takeCompleted(Time now, const OnCompleted& onCompleted) {
    std::size_t kept = 0;
    for (const Completion& completion : completions_) {
        if (completion.at <= toSeconds(now)) {
            onCompleted(completion.ideal, completion.route, completion.flow,
                        completion.at - toSeconds(completion.flow.start));
        } else {
            completions_[kept++] = completion;
        }
    }
    completions_.resize(kept);
}

double IdealFlows::timeAlone(std::size_t route, const FlowSpec& flow) const {
    const double bits = static_cast<double>(flow.size) * routes_[route].packetBits;
    return latency(route, flow) + routes_[route].slowestLink.secondsFor(bits, flow.start);
}

double IdealFlows::fairlyServed(Time now, std::size_t route) {
    if (!hasSharing_) {
        return NAN;
    }
    sharing_.advance(now);
    return sharing_.served(route);
}

FluidNetwork::OnServed IdealFlows::noting(Ideal ideal) {
    return [this, ideal](std::size_t route, const FlowSpec& flow, double servedAt) {
        completions_.push_back({ideal, route, flow, servedAt + latency(route, flow)});
    };
}

// Dukkipati Eq. 4.1: a round trip for the handshake, and half of one for the last packet.
double IdealFlows::latency(std::size_t route, const FlowSpec& flow) const {
    const Route& way = routes_[route];
    return 3 * toSeconds(way.delay + flow.delay) + toSeconds(way.returnDelay - way.delay);
}

}  // namespace rcp
