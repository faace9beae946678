#include "rcp/network/Layout.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "rcp/base/Mean.h"
#include "rcp/routing/AllPaths.h"

namespace rcp {
namespace {

constexpr double width = 2;
constexpr double fullTurn = 6.283185307179586;

using Neighbours = std::vector<std::vector<std::size_t>>;

struct Bounds {
    explicit Bounds(const std::vector<Spot>& spots, std::size_t first) : low(spots.back()), high(low) {
        for (std::size_t node = first; node < spots.size(); ++node) {
            low = {std::min(low.x, spots[node].x), std::min(low.y, spots[node].y)};
            high = {std::max(high.x, spots[node].x), std::max(high.y, spots[node].y)};
        }
    }

    Spot middle() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
    /// What comes to the picture's height.
    double size() const {
        const double size = std::max((high.x - low.x) / width, high.y - low.y);
        return size > 0 ? size : 1;
    }

    Spot low;
    Spot high;
};

// Each row is in the order of the nodes below it, so that few links cross.
std::vector<Spot> inRows(const Neighbours& neighbours, const std::vector<int>& tiers) {
    std::vector<Spot> spots(tiers.size());
    const int top = *std::max_element(tiers.begin(), tiers.end());
    for (int tier = 0; tier <= top; ++tier) {
        std::multimap<double, std::size_t> row;
        for (std::size_t node = 0; node < tiers.size(); ++node) {
            Mean below;
            for (const std::size_t other : neighbours[node]) {
                below.add(tiers[other] < tier ? Mean{spots[other].x, 1} : Mean{});
            }
            if (tiers[node] == tier) {
                row.emplace(below.count > 0 ? below.value() : 0, node);
            }
        }
        double position = 0.5;
        for (const auto& [key, node] : row) {
            spots[node] = {width * position++ / static_cast<double>(row.size()), 1 - static_cast<double>(tier) / top};
        }
    }
    return spots;
}

// Depth first, so that neighbours tend to stand side by side.
void placeInRing(const Neighbours& neighbours, std::size_t first, std::vector<Spot>& spots) {
    std::vector<bool> isPlaced(spots.size());
    double angle = fullTurn / 2;
    for (std::size_t start = first; start < spots.size(); ++start) {
        for (std::vector<std::size_t> waiting{start}; !waiting.empty();) {
            const std::size_t node = waiting.back();
            waiting.pop_back();
            if (node >= first && !isPlaced[node]) {
                isPlaced[node] = true;
                spots[node] = {width * (1 + std::cos(angle)), 1 + std::sin(angle)};
                angle += fullTurn / static_cast<double>(spots.size() - first);
                waiting.insert(waiting.end(), neighbours[node].rbegin(), neighbours[node].rend());
            }
        }
    }
}

/// Those without a place of their own stand in a fan beside their switch, facing outwards.
void placeHosts(const Neighbours& neighbours, std::size_t hostCount, std::vector<Spot>& spots) {
    const Bounds bounds(spots, hostCount);
    const double distance = bounds.size() * 0.5 / std::sqrt(static_cast<double>(spots.size() - hostCount) + 8);
    std::map<std::size_t, std::vector<std::size_t>> fans;
    for (std::size_t host = 0; host < hostCount; ++host) {
        if (!spots[host].isGiven()) {
            const bool hasSwitch = !neighbours[host].empty() && neighbours[host][0] >= hostCount;
            fans[hasSwitch ? neighbours[host][0] : hostCount].push_back(host);
        }
    }
    for (const auto& [hub, hosts] : fans) {
        const Spot at = spots[hub];
        const double step = fullTurn / 3 / static_cast<double>(hosts.size());
        double angle = std::atan2(at.y - bounds.middle().y, at.x - bounds.middle().x) - fullTurn / 6 + step / 2;
        for (const std::size_t host : hosts) {
            spots[host] = {at.x + distance * std::cos(angle), at.y + distance * std::sin(angle)};
            angle += step;
        }
    }
}

}  // namespace

std::vector<Spot> layOut(const Graph& graph, std::size_t hostCount, std::vector<Spot> given) {
    Neighbours neighbours(graph.nodes.size());
    for (const Graph::Link& link : graph.links) {
        neighbours[link.from].push_back(link.to);
    }
    const std::size_t firstSwitch = hostCount < given.size() ? hostCount : 0;
    const auto isGiven = [](const Spot& spot) { return spot.isGiven(); };
    if (!std::all_of(given.begin() + static_cast<std::ptrdiff_t>(firstSwitch), given.end(), isGiven)) {
        const std::vector<int> tiers = tiersOf(graph, hostCount);
        const auto isLevel = [&](const Graph::Link& link) { return tiers[link.from] == tiers[link.to]; };
        if (!graph.links.empty() && std::count(tiers.begin(), tiers.end(), -1) == 0 &&
            std::none_of(graph.links.begin(), graph.links.end(), isLevel)) {
            return inRows(neighbours, tiers);
        }
        given.assign(given.size(), {});
        placeInRing(neighbours, firstSwitch, given);
    }
    placeHosts(neighbours, firstSwitch, given);
    const Bounds bounds(given, 0);
    for (Spot& spot : given) {
        spot = {width / 2 + (spot.x - bounds.middle().x) / bounds.size(),
                0.5 + (spot.y - bounds.middle().y) / bounds.size()};
    }
    return given;
}

}  // namespace rcp
