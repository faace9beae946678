#include <set>

#include "Support.h"
#include "rcp/routing/Routing.h"

namespace test {
namespace {

using namespace rcp;

/// Each pair becomes link 2i one way, and 2i + 1 the other.
Graph graphOf(std::size_t switches, std::size_t hosts, const std::vector<Graph::Link>& cables) {
    Graph graph;
    for (std::size_t node = 0; node < switches + hosts; ++node) {
        graph.nodes.push_back({"n" + std::to_string(node), node < switches});
    }
    for (const Graph::Link& cable : cables) {
        graph.links.insert(graph.links.end(), {cable, {cable.to, cable.from}});
    }
    return graph;
}

/// Floyd and Warshall's, through switches alone.
std::vector<std::vector<std::size_t>> hopsIn(const Graph& graph, std::size_t far) {
    const std::size_t size = graph.nodes.size();
    std::vector hops(size, std::vector(size, far));
    for (const Graph::Link& link : graph.links) {
        hops[link.from][link.to] = 1;
    }
    for (std::size_t via = 0; via < size && graph.nodes[via].forwards; ++via) {
        for (std::size_t from = 0; from < size; ++from) {
            for (std::size_t to = 0; to < size; ++to) {
                hops[from][to] = std::min(hops[from][to], hops[from][via] + hops[via][to]);
            }
        }
    }
    return hops;
}

TEST(Routing, TakesTheFewestHopsAndNeverGoesThroughAHost) {
    EXPECT_PROPERTY([] {
        constexpr std::size_t size = 9;
        const auto anyNode = [] { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, size)); };
        Graph graph = graphOf(5, 4, {});
        while (graph.links.size() < 20) {
            graph.links.push_back({anyNode(), anyNode()});
        }
        const auto hops = hopsIn(graph, 100);
        Routing routing(graph);
        const std::size_t from = anyNode();
        for (std::size_t to = 0; to < size; ++to) {
            if (to == from || hops[from][to] == 100) {
                RC_ASSERT_THROWS_AS(routing.path(from, to, 0), InputError);
                continue;
            }
            const Path path = routing.path(from, to, *rc::gen::arbitrary<std::uint64_t>());
            RC_ASSERT(path.size() == hops[from][to]);
            std::size_t at = from;
            for (const std::size_t link : path) {
                RC_ASSERT(graph.links[link].from == at && (at == from || graph.nodes[at].forwards));
                at = graph.links[link].to;
            }
            RC_ASSERT(at == to);
        }
    });
}

// Were the switch no part of the hash, the second choice would follow the first, and two paths would stay empty.
TEST(Routing, SpreadsFlowsEvenlyOverTwoChoicesInARow) {
    Routing routing(graphOf(3, 2, {{3, 0}, {0, 1}, {0, 1}, {1, 2}, {1, 2}, {2, 4}}));
    EXPECT_FALSE(routing.hasOnePath(3, 4));
    EXPECT_TRUE(routing.hasOnePath(3, 0));
    std::map<Path, int> flows;
    for (std::uint64_t flow = 0; flow < 4000; ++flow) {
        ++flows[routing.path(3, 4, flowKey(1, 0, flow))];
    }
    ASSERT_EQ(flows.size(), 4U);
    for (const auto& [path, count] : flows) {
        EXPECT_NEAR(count, 1000, 110) << "four standard deviations";
    }
}

TEST(Routing, GivesEachSeedGroupAndFlowAKeyOfItsOwn) {
    EXPECT_EQ(std::set({flowKey(0, 0, 0), flowKey(1, 0, 0), flowKey(0, 1, 0), flowKey(0, 0, 1)}).size(), 4U);
}

}  // namespace
}  // namespace test
