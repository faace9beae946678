#pragma once

#include <cstdint>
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

private:
    using Hops = std::vector<std::uint16_t>;

    /// `choose(node, count)` picks one of so many equally good links.
    template <typename Choose>
    Path walk(std::size_t from, std::size_t to, const Choose& choose);
    const Hops& hopsTo(std::size_t node);

    Graph graph_;
    // By node.
    std::vector<std::vector<std::size_t>> linksOut_;
    std::vector<std::vector<std::size_t>> linksIn_;
    std::vector<Hops> hopsTo_;  // Empty until a flow goes there.
};

}  // namespace rcp
