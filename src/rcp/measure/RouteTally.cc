#include "rcp/measure/RouteTally.h"

namespace rcp {

std::size_t RouteTally::addRoute(std::size_t group, Path path) {
    Time delay{};
    for (const std::size_t link : path) {
        delay += links_.at(link).delay;
    }
    routesOfGroups_.resize(std::max(routesOfGroups_.size(), group + 1));
    routesOfGroups_[group].push_back(routes_.size());
    routes_.push_back({group, std::move(path), delay});
    return routes_.size() - 1;
}

void RouteTally::recordLinks(const std::string& module, Recorder& recorder) const {
    std::int64_t number = 0;
    for (const LinkFacts& link : links_) {
        Recorder::Attributes ends{{"from", link.from}, {"to", link.to}};
        if (!link.module.empty()) {
            ends["interface"] = link.module;
        }
        recorder.indexedScalar(module, "linkDatarate", number, link.capacity.bps(), ends);
        recorder.indexedScalar(module, "linkDelay", number, toSeconds(link.delay), {});
        recorder.indexedScalar(module, "linkLoss", number++, link.loss, {});
    }
}

void RouteTally::recordShares(std::size_t group, const std::string& module, Recorder& recorder) const {
    double all = 0;
    std::map<std::size_t, double> byLink;
    const auto count = [&](const Path& path, double flows) {
        all += flows;
        for (const std::size_t link : path) {
            byLink[link] += flows;
        }
    };
    for (const std::size_t route : routesOfGroups_[group]) {
        count(routes_[route].path, routes_[route].flows);
    }
    if (all == 0) {
        count(routes_[routesOfGroups_[group].front()].path, 1);
    }
    for (const auto& [link, flows] : byLink) {
        if (flows > 0) {
            recorder.indexedScalar(module, "routeShare", static_cast<std::int64_t>(link), flows / all, {});
        }
    }
}

}  // namespace rcp
