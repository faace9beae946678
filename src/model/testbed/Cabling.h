#pragma once

#include <omnetpp.h>

#include <optional>

#include "rcp/base/Parameters.h"
#include "rcp/network/Topology.h"

namespace rcpsim {

/// A Testbed's nodes and cables as a graph, numbered as src/rcpsim/scenario/cabling.py numbers them: host[], any other
/// hosts, and the switches, each by its path; and then the links, node by node and port by port.
class Cabling {
public:
    /// All modules around the nodes must have been built. The nodes need not be.
    explicit Cabling(omnetpp::cModule& network);

    rcp::Topology& topology() { return *topology_; }
    const std::vector<omnetpp::cModule*>& nodes() const { return nodes_; }
    /// The parameters of each node.
    std::vector<rcp::Parameters> looks() const;
    omnetpp::cChannel& cableOf(std::size_t link) const { return *links_.at(link).cable; }
    /// The interface that feeds a link, once the nodes are built.
    omnetpp::cModule& portOf(std::size_t link) const {
        return *links_.at(link).node->getSubmodule("ppp", links_[link].port);
    }

private:
    struct Link {
        omnetpp::cModule* node;
        int port;
        omnetpp::cChannel* cable;
    };

    void collectNodes(omnetpp::cModule& compound);

    std::vector<omnetpp::cModule*> nodes_;
    std::vector<Link> links_;
    std::optional<rcp::Topology> topology_;
};

}  // namespace rcpsim
