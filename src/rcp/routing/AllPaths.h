#pragma once

#include "rcp/routing/Routing.h"

// Questions about all the paths that flows could take. None goes through the pairs of hosts, which are too many.
namespace rcp {

using Nodes = std::vector<std::uint32_t>;

/// The links that a flow from one of the sources to another of the destinations could cross, by number.
/// Throws InputError if some such flow would have no path.
std::vector<std::size_t> linksBetween(Routing& routing, const Nodes& sources, const Nodes& destinations);

/// The greatest sum of the links' weights on any path between two of the first `hostCount` nodes.
double longestPath(Routing& routing, std::size_t hostCount, const std::vector<double>& weights);

/// By node, the fewest links to one of the first `hostCount`. It is -1 if none can be reached.
std::vector<int> tiersOf(const Graph& graph, std::size_t hostCount);

}  // namespace rcp
