#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace rcp {

/// Nodes, and the directed links between them. Both go by their positions.
struct Graph {
    struct Node {
        std::string name;
        bool forwards = true;  ///< A host does not.
    };

    struct Link {
        std::size_t from = 0;
        std::size_t to = 0;
    };

    std::vector<Node> nodes;
    std::vector<Link> links;
};

/// The links that packets cross, in order.
using Path = std::vector<std::size_t>;

/// What tells one flow from the others, alike on both engines. `number` counts the group's flows from 0.
std::uint64_t flowKey(std::uint64_t seed, std::size_t group, std::uint64_t number);

/// Finds each flow's way through a graph. Nothing else in rcpsim does.
class Routing {
public:
    explicit Routing(Graph graph);

    const Graph& graph() const { return graph_; }

    /// A path of the fewest hops. Among equals, a hash of the flow's key and the node chooses.
    /// Throws InputError if there is none.
    Path path(std::size_t from, std::size_t to, std::uint64_t flowKey);
    /// Whether all flows take the same one.
    bool hasOnePath(std::size_t from, std::size_t to);
    /// The link of that path which leaves a node, for an engine that forwards hop by hop.
    std::size_t nextLink(std::size_t node, std::size_t to, std::uint64_t flowKey);

    /// How all paths to a node end. Hosts with a single link share their switch's table, so that tables do not grow
    /// with hosts × hosts.
    struct Approach {
        std::size_t goal;
        std::optional<std::size_t> lastLink;  ///< From the goal, unless that is the node itself.
    };
    /// By node, the fewest links to a goal.
    using Hops = std::vector<std::uint16_t>;
    static constexpr std::uint16_t unreachable = std::numeric_limits<std::uint16_t>::max();

    Approach approachTo(std::size_t node) const;
    const Hops& hopsTo(std::size_t goal);
    /// Throws InputError unless there is a path.
    void requirePath(std::size_t from, std::size_t to);
    /// The links from a node that lead one hop nearer to a goal. The next call overwrites them.
    const Path& stepsTowards(std::size_t goal, std::size_t node);

private:
    /// `choose(node, count)` picks one of so many equally good links.
    template <typename Choose>
    Path walk(std::size_t from, std::size_t to, const Choose& choose);

    Graph graph_;
    // By node.
    std::vector<std::vector<std::size_t>> linksOut_;
    std::vector<std::vector<std::size_t>> linksIn_;
    std::vector<Hops> hopsTo_;  // Empty until a flow goes there.
    Path steps_;
};

}  // namespace rcp
