#include "rcp/routing/AllPaths.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace rcp {
namespace {

std::map<std::size_t, Nodes> byGoal(const Routing& routing, const Nodes& destinations) {
    std::map<std::size_t, Nodes> sorted;
    for (const std::uint32_t destination : destinations) {
        sorted[routing.approachTo(destination).goal].push_back(destination);
    }
    return sorted;
}

/// Those that can reach the goal, from the nearest.
std::vector<std::size_t> nodesByDistance(const Routing::Hops& hops) {
    std::vector<std::vector<std::size_t>> rings;
    for (std::size_t node = 0; node < hops.size(); ++node) {
        if (hops[node] != Routing::unreachable) {
            rings.resize(std::max<std::size_t>(rings.size(), hops[node] + 1U));
            rings[hops[node]].push_back(node);
        }
    }
    std::vector<std::size_t> nodes;
    for (const std::vector<std::size_t>& ring : rings) {
        nodes.insert(nodes.end(), ring.begin(), ring.end());
    }
    return nodes;
}

/// By node, the greatest weight of a path to the goal. It is negative if there is none.
std::vector<double> longestTo(Routing& routing, std::size_t goal, const std::vector<double>& weights) {
    std::vector<double> longest(routing.graph().nodes.size(), -1);
    longest[goal] = 0;
    for (const std::size_t node : nodesByDistance(routing.hopsTo(goal))) {
        for (const std::size_t link : routing.stepsTowards(goal, node)) {
            longest[node] = std::max(longest[node], weights[link] + longest[routing.graph().links[link].to]);
        }
    }
    return longest;
}

void markPathsTo(Routing& routing, std::size_t goal, std::vector<std::size_t> waiting, std::vector<bool>& isCrossed) {
    std::vector<bool> isReached(routing.graph().nodes.size());
    while (!waiting.empty()) {
        const std::size_t node = waiting.back();
        waiting.pop_back();
        for (const std::size_t link : routing.stepsTowards(goal, node)) {
            isCrossed[link] = true;
            if (const std::size_t next = routing.graph().links[link].to; !isReached[next]) {
                isReached[next] = true;
                waiting.push_back(next);
            }
        }
    }
}

}  // namespace

std::vector<std::size_t> linksBetween(Routing& routing, const Nodes& sources, const Nodes& destinations) {
    std::vector<bool> isCrossed(routing.graph().links.size());
    for (const auto& [goal, behind] : byGoal(routing, destinations)) {
        std::vector<std::size_t> starts;
        for (const std::uint32_t source : sources) {
            if (const std::uint32_t other = behind[0] == source ? behind.back() : behind[0]; other != source) {
                routing.requirePath(source, other);
                starts.push_back(source);
            }
        }
        for (const std::uint32_t destination : behind) {
            const std::optional<std::size_t> lastLink = routing.approachTo(destination).lastLink;
            if (lastLink && (sources.size() > 1 || sources[0] != destination)) {
                isCrossed[*lastLink] = true;
            }
        }
        markPathsTo(routing, goal, std::move(starts), isCrossed);
    }
    std::vector<std::size_t> links;
    for (std::size_t link = 0; link < isCrossed.size(); ++link) {
        if (isCrossed[link]) {
            links.push_back(link);
        }
    }
    return links;
}

double longestPath(Routing& routing, std::size_t hostCount, const std::vector<double>& weights) {
    Nodes hosts(hostCount);
    std::iota(hosts.begin(), hosts.end(), 0);
    double longest = 0;
    for (const auto& [goal, behind] : byGoal(routing, hosts)) {
        const std::vector<double> toGoal = longestTo(routing, goal, weights);
        // The furthest host may be the destination itself.
        std::array<std::uint32_t, 2> furthest{};
        std::partial_sort_copy(hosts.begin(), hosts.end(), furthest.begin(), furthest.end(),
                               [&](std::uint32_t one, std::uint32_t other) { return toGoal[one] > toGoal[other]; });
        for (const std::uint32_t destination : behind) {
            const std::uint32_t source = furthest[furthest[0] == destination ? 1 : 0];
            const std::optional<std::size_t> lastLink = routing.approachTo(destination).lastLink;
            if (source != destination && toGoal[source] >= 0) {
                longest = std::max(longest, toGoal[source] + (lastLink ? weights[*lastLink] : 0));
            }
        }
    }
    return longest;
}

std::vector<int> tiersOf(const Graph& graph, std::size_t hostCount) {
    std::vector<std::vector<std::size_t>> neighbours(graph.nodes.size());
    for (const Graph::Link& link : graph.links) {
        neighbours[link.from].push_back(link.to);
    }
    std::vector<int> tiers(graph.nodes.size(), -1);
    std::fill_n(tiers.begin(), hostCount, 0);
    std::vector<std::size_t> reached(hostCount);
    std::iota(reached.begin(), reached.end(), 0);
    for (std::size_t done = 0; done < reached.size(); ++done) {
        for (const std::size_t next : neighbours[reached[done]]) {
            if (tiers[next] < 0) {
                tiers[next] = tiers[reached[done]] + 1;
                reached.push_back(next);
            }
        }
    }
    return tiers;
}

}  // namespace rcp
