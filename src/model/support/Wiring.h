#pragma once

#include <omnetpp.h>

#include <optional>

#include "rcp/base/Ends.h"
#include "rcp/routing/Routing.h"

namespace rcpsim {

/// A Chain's modules and connections as a graph, numbered as in the embedded engine's scenario: the routers and their
/// links, and then each group's sender with its link. A flow ends at the router that its receiver hangs on.
class Wiring {
public:
    /// The Chain's own connections must have been made. Its submodules need not be built inside.
    explicit Wiring(const omnetpp::cModule& chain);

    const rcp::Graph& graph() const { return routing_->graph(); }
    /// The gate, of a router or a group, that a link starts at.
    const omnetpp::cGate& gateOf(std::size_t link) const { return *gates_.at(link); }
    rcp::Ends endsOf(std::size_t group) const { return groupEnds_.at(group); }
    /// The links of a group's data.
    rcp::Path pathOf(std::size_t group);

private:
    std::vector<const omnetpp::cGate*> gates_;
    std::vector<rcp::Ends> groupEnds_;
    std::optional<rcp::Routing> routing_;
};

}  // namespace rcpsim
