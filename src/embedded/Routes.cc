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

Routes::Route Routes::find(std::size_t group, std::uint64_t flow) {
    Ends& ends = groups_[group];
    const std::uint64_t key = rcp::flowKey(seed_, group, flow);
    const rcp::Path data = routing_.path(ends.source, ends.destination, key);
    const auto [known, isNew] = ends.numbers.try_emplace(data);
    if (isNew) {
        known->second = monitor_.addRoute(group, data);
    }
    const Route route{linksOf(data), linksOf(routing_.path(ends.destination, ends.source, key)), known->second};
    if (ends.hasOneRoute) {
        ends.onlyRoute = route;
    }
    return route;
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
