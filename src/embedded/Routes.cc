#include "embedded/Routes.h"

namespace embedded {

Routes::Routes(const Scenario& scenario, Network& network, rcp::FlowMonitor& monitor)
    : routing_(scenario.graph), network_(network), monitor_(monitor), seed_(scenario.seed) {
    for (const Scenario::Group& group : scenario.groups) {
        groups_.push_back({group.source, group.destination,
                           routing_.hasOnePath(group.source, group.destination) &&
                               routing_.hasOnePath(group.destination, group.source)});
    }
}

std::uint32_t Routes::find(std::size_t group, std::uint64_t flow) {
    Ends& ends = groups_[group];
    const std::uint64_t key = rcp::flowKey(seed_, group, flow);
    const rcp::Path path = routing_.path(ends.source, ends.destination, key);
    Link* const* data = linksOf(path);
    Link* const* acks = linksOf(routing_.path(ends.destination, ends.source, key));
    if (ends.numbers.count(data) == 0) {
        ends.numbers[data] = monitor_.addRoute(group, path);
    }
    const auto [known, isNew] = ends.positions.try_emplace({data, acks}, static_cast<std::uint32_t>(routes_.size()));
    if (isNew) {
        routes_.push_back({data, acks, ends.numbers[data]});
    }
    if (ends.hasOneRoute) {
        ends.onlyRoute = known->second;
    }
    return known->second;
}

Link* const* Routes::linksOf(const rcp::Path& path) {
    std::vector<Link*>& links = ways_[path];
    if (links.empty()) {
        for (const std::size_t index : path) {
            links.push_back(&network_.links[index]);
        }
        links.push_back(nullptr);
    }
    return links.data();
}

}  // namespace embedded
