#include "rcp/network/GroupPaths.h"

namespace rcp {

GroupPaths::GroupPaths(Topology& topology, Ends ends, Rate loadCapacity, std::uint64_t seed, std::size_t index)
    : topology_(&topology), seed_(seed), index_(index), placement_{loadCapacity, {}, HostPairs(ends)} {
    measureDelays();
}

GroupPaths::GroupPaths(Topology& topology, const Parameters& group, const std::string& module, std::uint64_t seed,
                       std::size_t index)
    : topology_(&topology),
      seed_(seed),
      index_(index),
      placement_{{}, {}, HostPairs(group, module, topology.hostCount(), seed, static_cast<int>(index))} {
    try {
        linksBetween(topology.routing(), pairs().sources(), pairs().destinations());
    } catch (const InputError& error) {
        throw InputError(module + ": " + error.what() + ", which are among its sources and destinations");
    }
    placement_.loadCapacity = topology.capacityOf(pairs().sources());
    measureDelays();
}

Ways GroupPaths::waysOf(Ends ends, std::uint64_t flow) const {
    Routing& routing = topology_->routing();
    Ways ways{routing.path(ends.source, ends.destination, keyOf(flow)),
              routing.path(ends.destination, ends.source, keyOf(flow))};
    ways.returnDelay = topology_->delayOf(ways.acks);
    return ways;
}

bool GroupPaths::allGoAlike() const {
    const auto [source, destination] = pairs().example();
    return pairs().isOnePair() && topology_->routing().hasOnePath(source, destination) &&
           topology_->routing().hasOnePath(destination, source);
}

void GroupPaths::checkFitsEdge(const std::string& module) const {
    if (!allGoAlike()) {
        throw InputError(module + ".edge looks after one path, so its group needs one source, one destination, " +
                         "and a single shortest path between them");
    }
}

void GroupPaths::measureDelays() {
    // It takes a copy, since the placement is itself copied.
    placement_.delayOf = [paths = *this](Ends ends, std::uint64_t flow) {
        const Ways ways = paths.waysOf(ends, flow);
        return (paths.topology_->delayOf(ways.data) + ways.returnDelay) / 2;
    };
    if (allGoAlike()) {
        placement_.delayOf = Placement::always(placement_.delayOf(pairs().example(), 0));
    }
}

}  // namespace rcp
