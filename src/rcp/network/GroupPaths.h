#pragma once

#include "rcp/network/Topology.h"
#include "rcp/traffic/Placement.h"

namespace rcp {

/// The links of a flow's data, and those of its acknowledgements.
struct Ways {
    Path data;
    Path acks;
    Time returnDelay{};  ///< Of propagation, over `acks`.
};

/// Where the flows of one group go. Both engines ask it, so a flow takes the same links on each.
class GroupPaths {
public:
    /// Of a Chain. The topology must outlive it, and all that is made from its placement.
    GroupPaths(Topology& topology, Ends ends, Rate loadCapacity, std::uint64_t seed, std::size_t index);
    /// Of a Testbed. Throws InputError, which begins with `module`, if its hosts do not fit the network.
    GroupPaths(Topology& topology, const Parameters& group, const std::string& module, std::uint64_t seed,
               std::size_t index);

    const Placement& placement() const { return placement_; }
    const HostPairs& pairs() const { return placement_.pairs; }
    /// `flow` counts the group's flows from 0.
    std::uint64_t keyOf(std::uint64_t flow) const { return flowKey(seed_, index_, flow); }
    Ways waysOf(Ends ends, std::uint64_t flow) const;
    /// They stand for the group's, where just one path is needed.
    Ways example() const { return waysOf(pairs().example(), 0); }
    bool allGoAlike() const;
    /// An edge measures one path, so it cannot serve a group with several. Throws InputError.
    void checkFitsEdge(const std::string& module) const;

private:
    void measureDelays();

    Topology* topology_;
    std::uint64_t seed_;
    std::size_t index_;
    Placement placement_;
};

}  // namespace rcp
