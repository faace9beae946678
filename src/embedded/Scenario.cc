#include "embedded/Scenario.h"

namespace embedded {

rcp::Topology topologyOf(const Scenario& scenario) {
    std::vector<rcp::Topology::Wire> wires;
    wires.reserve(scenario.links.size());
    for (const Scenario::Link& link : scenario.links) {
        wires.push_back({link.parameters.rate("datarate"), link.parameters.time("delay")});
    }
    return {scenario.graph, std::move(wires), scenario.hostCount};
}

rcp::GroupPaths pathsOf(const Scenario& scenario, std::size_t group, rcp::Topology& topology) {
    const Scenario::Group& spec = scenario.groups[group];
    if (scenario.hostCount > 0) {
        return {topology, spec.module.parameters, spec.module.path, scenario.seed, group};
    }
    const rcp::Ends ends{static_cast<std::uint32_t>(spec.source), static_cast<std::uint32_t>(spec.destination)};
    return {topology, ends, spec.loadCapacity, scenario.seed, group};
}

}  // namespace embedded
