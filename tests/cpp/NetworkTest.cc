#include <set>

#include "Support.h"
#include "rcp/network/GroupPaths.h"
#include "rcp/network/Layout.h"

namespace test {
namespace {

using namespace rcp;

Parameters between(const char* sources, const char* destinations, const char* pattern = "uniform") {
    return with(group(), {{"sources", sources},
                          {"destinations", destinations},
                          {"pattern", pattern},
                          {"fanIn", 0.0},
                          {"burstInterval", 0.0}});
}

void join(Graph& graph, std::size_t one, std::size_t other) {
    graph.links.insert(graph.links.end(), {{one, other}, {other, one}});
}

/// It hangs together. A host has one link or two.
Graph anyGraph(std::size_t hosts) {
    const auto switches = *rc::gen::inRange<std::size_t>(1, 7);
    const auto anySwitch = [&](std::size_t below) { return hosts + *rc::gen::inRange<std::size_t>(0, below); };
    Graph graph;
    for (std::size_t node = 0; node < hosts + switches; ++node) {
        graph.nodes.push_back({std::to_string(node), node >= hosts});
        for (int links = node == hosts ? 0 : *rc::gen::inRange(1, 3); links > 0; --links) {
            join(graph, node, anySwitch(node < hosts ? switches : node - hosts));
        }
    }
    return graph;
}

TEST(HostList, ReadsIndicesAndRangesInTheOrderWritten) {
    EXPECT_EQ(readHostList("7, 2..4", 8, "s"), (HostList{7, 2, 3, 4}));
    EXPECT_EQ(readHostList(" 0 - 1;5 3 ,", 8, "s"), (HostList{0, 1, 5, 3}));
    EXPECT_EQ(readHostList("ALL", 3, "s"), (HostList{0, 1, 2}));
    for (const char* bad : {"8", "1..", "..3", "1.5", "-1", "2..1", "1,1", "a", ",", "4294967296", "all, 1"}) {
        EXPECT_THROW(readHostList(bad, 8, "s"), InputError) << bad;
    }
}

TEST(HostPairs, APermutationUsesItsDestinationsEvenlyAndNeverAHostsOwn) {
    EXPECT_PROPERTY([] {
        const auto sources = *rc::gen::inRange(1U, 12U);
        const auto destinations = *rc::gen::inRange(2U, 12U);
        const auto upTo = [](unsigned count) { return "0.." + std::to_string(count - 1); };
        const HostPairs pairs(between(upTo(sources).c_str(), upTo(destinations).c_str(), "permutation"), "g", 12,
                              *rc::gen::arbitrary<std::uint64_t>(), 0);
        Random random = pairs.stream(Stream::ArrivalEnds);
        std::vector<unsigned> uses(destinations);
        for (std::uint32_t source = 0; source < sources; ++source) {
            const Ends ends = pairs.inTurn(source + 3 * sources, random);
            RC_ASSERT(ends.source == source && ends.destination != source);
            RC_ASSERT(pairs.from(source, random).destination == ends.destination);
            ++uses.at(ends.destination);
        }
        RC_ASSERT(*std::max_element(uses.begin(), uses.end()) - *std::min_element(uses.begin(), uses.end()) <= 1U);
    });
}

TEST(HostPairs, KnowsTheMeanSizeOfItsBursts) {
    const HostPairs pairs(between("0..3", "3, 4", "incast"), "g", 5, 0, 0);
    Random random = pairs.stream(Stream::ArrivalEnds);
    Mean size;
    for (int burst = 0; burst < 2000; ++burst) {
        size.add(static_cast<double>(pairs.burst(random).size()));
    }
    EXPECT_EQ(pairs.meanBurstSize(), 3.5);
    EXPECT_NEAR(size.value(), 3.5, 0.04);
}

// Against the paths themselves, of so many flows that each is taken.
TEST(AllPaths, AgreeWithThePathsThatFlowsTake) {
    EXPECT_PROPERTY([] {
        constexpr std::uint32_t hosts = 4;
        Routing routing(anyGraph(hosts));
        const Graph& graph = routing.graph();
        std::vector<double> weights;
        while (weights.size() < graph.links.size()) {
            weights.push_back(*rc::gen::inRange(0, 50));
        }
        std::set<std::size_t> crossed;
        double longest = 0;
        for (std::uint32_t pair = 0; pair < hosts * hosts; ++pair) {
            const std::size_t from = pair / hosts;
            const std::size_t to = pair % hosts;
            for (std::uint64_t flow = 0; from != to && flow < (routing.hasOnePath(from, to) ? 1 : 1500); ++flow) {
                double weight = 0;
                for (const std::size_t link : routing.path(from, to, flowKey(0, 0, flow))) {
                    RC_ASSERT(routing.nextLink(graph.links[link].from, to, flowKey(0, 0, flow)) == link);
                    weight += weights[link];
                    if (from <= 1 && to >= 1) {
                        crossed.insert(link);
                    }
                }
                longest = std::max(longest, weight);
            }
        }
        RC_ASSERT(longestPath(routing, hosts, weights) == longest);
        RC_ASSERT(linksBetween(routing, {0, 1}, {1, 2, 3}) == Path(crossed.begin(), crossed.end()));
    });
}

TEST(Layout, KeepsEveryNodeInThePictureAndApart) {
    EXPECT_PROPERTY([] {
        const Graph graph = anyGraph(5);
        std::set<std::pair<double, double>> taken;
        for (const Spot& spot : layOut(graph, 5, std::vector<Spot>(graph.nodes.size()))) {
            RC_ASSERT(std::abs(spot.x - 1) < 1.0001 && std::abs(spot.y - 0.5) < 0.5001);
            RC_ASSERT(taken.emplace(spot.x, spot.y).second);
        }
    });
}

TEST(Layout, PutsAFabricInRowsWithEachSwitchAboveItsHosts) {
    Graph graph{{{"h0", false}, {"h1", false}, {"right"}, {"left"}, {"top"}}, {}};
    for (const auto& [one, other] : {std::pair{0U, 3U}, {1U, 2U}, {2U, 4U}, {3U, 4U}}) {
        join(graph, one, other);
    }
    std::vector<std::pair<double, double>> places;
    for (const Spot& spot : layOut(graph, 2, std::vector<Spot>(5))) {
        places.emplace_back(spot.x, spot.y);
    }
    EXPECT_EQ(places, (decltype(places){{0.5, 1}, {1.5, 1}, {1.5, 0.5}, {0.5, 0.5}, {1, 0}}));
}

}  // namespace
}  // namespace test
