#include "rcp/measure/RouteTally.h"

#include <utility>

#include "rcp/routing/AllPaths.h"

namespace rcp {
namespace {

// A whole number is written alike in every locale.
std::string inMillionths(double value) {
    return std::to_string(std::lround(1e6 * value));
}

}  // namespace

std::vector<NodeFacts> describeNodes(const Graph& graph, std::size_t hostCount, const std::vector<Parameters>& looks) {
    std::vector<Spot> given;
    given.reserve(looks.size());
    for (const Parameters& node : looks) {
        given.push_back({node.number("x"), node.number("y")});
    }
    const std::vector<Spot> spots = layOut(graph, hostCount, std::move(given));
    const std::vector<int> tiers = tiersOf(graph, hostCount);
    std::vector<NodeFacts> nodes;
    for (std::size_t node = 0; node < looks.size(); ++node) {
        nodes.push_back({graph.nodes[node].name, looks[node].text("label"), tiers[node], spots[node]});
    }
    return nodes;
}

std::pair<std::size_t, bool> RouteTally::find(std::size_t group, const Path& path, Time returnDelay) {
    const auto [known, isNew] = numbers_.try_emplace({group, path, returnDelay}, routes_.size());
    if (!isNew) {
        return {known->second, false};
    }
    if (unused_.empty()) {
        routes_.emplace_back();
    } else {
        known->second = unused_.back();
        unused_.pop_back();
    }
    Time delay{};
    for (const std::size_t link : path) {
        delay += links_.at(link).delay;
    }
    routes_[known->second] = {group, path, delay, returnDelay};
    if (groups_.count(group) == 0) {
        groups_[group].first = path;
    }
    return {known->second, true};
}

void RouteTally::release(std::size_t route) {
    if (Route& released = routes_[route]; --released.holds == 0) {
        addToGroup(released);
        numbers_.erase({released.group, released.path, released.returnDelay});
        unused_.push_back(route);
    }
}

void RouteTally::addToGroup(Route& route) {
    Group& group = groups_[route.group];
    for (const std::size_t link : route.path) {
        group.flowsByLink[link] += route.flows;
    }
    group.flows += std::exchange(route.flows, 0);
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
    number = 0;
    for (const NodeFacts& node : nodes_) {
        const Recorder::Attributes looks{{"node", node.name},
                                         {"label", node.label},
                                         {"x", inMillionths(node.spot.x)},
                                         {"y", inMillionths(node.spot.y)}};
        recorder.indexedScalar(module, "nodeTier", number++, node.tier, looks);
    }
}

void RouteTally::recordShares(std::size_t group, const std::string& module, Recorder& recorder) {
    for (Route& route : routes_) {
        if (route.group == group && route.flows > 0) {
            addToGroup(route);
        }
    }
    const Group& tally = groups_.at(group);
    if (tally.flows == 0) {
        Route example{group, tally.first, {}, {}, 1};
        addToGroup(example);
    }
    for (const auto& [link, flows] : tally.flowsByLink) {
        if (flows > 0) {
            recorder.indexedScalar(module, "routeShare", static_cast<std::int64_t>(link), flows / tally.flows, {});
        }
    }
}

}  // namespace rcp
