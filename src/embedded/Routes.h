#pragma once

#include <map>

#include "embedded/Network.h"
#include "rcp/measure/FlowMonitor.h"

namespace embedded {

/// Gives each flow the links that rcp::Routing chooses for it. Routes are shared, and last as long as the run,
/// since packets point into them and can outlive their flow.
class Routes {
public:
    /// Each way ends with a null.
    struct Route {
        Link* const* data = nullptr;
        Link* const* acks = nullptr;
        std::size_t number = 0;  ///< The monitor's.
    };

    Routes(const Scenario& scenario, Network& network, rcp::FlowMonitor& monitor);

    /// Returns the route's position. `flow` counts the group's flows from 0. The monitor must know the group.
    std::uint32_t of(std::size_t group, std::uint64_t flow) {
        const Ends& ends = groups_[group];
        return ends.onlyRoute ? *ends.onlyRoute : find(group, flow);
    }
    const Route& operator[](std::uint32_t position) const { return routes_[position]; }

private:
    struct Ends {
        std::size_t source;
        std::size_t destination;
        bool hasOneRoute;
        std::optional<std::uint32_t> onlyRoute{};
        std::map<Link* const*, std::size_t> numbers{};                               // By the data's way,
        std::map<std::pair<Link* const*, Link* const*>, std::uint32_t> positions{};  // and by both.
    };

    std::uint32_t find(std::size_t group, std::uint64_t flow);
    Link* const* linksOf(const rcp::Path& path);

    rcp::Routing routing_;
    Network& network_;
    rcp::FlowMonitor& monitor_;
    std::uint64_t seed_;
    std::vector<Route> routes_;
    std::vector<Ends> groups_;
    std::map<rcp::Path, std::vector<Link*>> ways_;
};

}  // namespace embedded
