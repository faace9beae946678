#pragma once

#include "rcp/routing/Routing.h"

namespace rcp {

/// A place in a picture. y grows downwards.
struct Spot {
    double x = -1;
    double y = -1;

    bool isGiven() const { return x >= 0 && y >= 0; }
};

/// Where Qtenv and the report draw each node, within a width of 2 and a height of 1.
///
/// If every switch is `given` a place, those hold. Otherwise a fabric whose links all join one tier to the next is
/// drawn in rows, with the hosts at the bottom, and any other network as a ring.
std::vector<Spot> layOut(const Graph& graph, std::size_t hostCount, std::vector<Spot> given);

}  // namespace rcp
