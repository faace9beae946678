#pragma once

#include "embedded/Network.h"
#include "rcp/network/GroupPaths.h"

namespace embedded {

/// The links of flows, in the form that packets point into. Positions are reused, so memory follows the flows in
/// progress.
class Routes {
public:
    /// Each way ends with a null.
    struct Route {
        Link* const* data = nullptr;
        Link* const* acks = nullptr;
        std::size_t number = 0;  ///< The monitor's.
    };

    explicit Routes(Network& network) : network_(network) {}

    /// Returns the route's position.
    std::uint32_t add(const rcp::Ways& ways, std::size_t number);
    /// No packet may be on it.
    void remove(std::uint32_t position) { unused_.push_back(position); }
    const Route& operator[](std::uint32_t position) const { return routes_[position]; }

private:
    Network& network_;
    std::vector<Route> routes_;
    std::vector<std::vector<Link*>> links_;  // By position.
    std::vector<std::uint32_t> unused_;
};

}  // namespace embedded
