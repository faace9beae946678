#include "model/support/Wiring.h"

#include <map>

#include "model/support/Settings.h"

namespace rcpsim {

using namespace omnetpp;

Wiring::Wiring(const cModule& chain) {
    rcp::Graph graph;
    std::map<const cModule*, std::size_t> nodes;
    const auto addNode = [&](const cModule* module, const char* inner, bool forwards) {
        nodes.emplace(module, graph.nodes.size());
        graph.nodes.push_back({module->getFullPath() + inner, forwards});
    };
    const auto farEnd = [&](const cGate* gate) { return nodes.at(gate->getNextGate()->getOwnerModule()); };
    const auto addBothWays = [&](const cGate* out) {
        for (const cGate* gate : {out, static_cast<const cGate*>(out->getNextGate()->getOtherHalf())}) {
            graph.links.push_back({nodes.at(gate->getOwnerModule()), farEnd(gate)});
            gates_.push_back(gate);
        }
    };

    const int routerCount = chain.getSubmoduleVectorSize("router");
    for (int index = 0; index < routerCount; ++index) {
        addNode(chain.getSubmodule("router", index), "", true);
    }
    for (int index = 0; index + 1 < routerCount; ++index) {
        addBothWays(chain.getSubmodule("router", index)->gate("next$o", 0));
    }
    for (int index = 0; index < chain.getSubmoduleVectorSize("group"); ++index) {
        const cModule* group = chain.getSubmodule("group", index);
        if (group->par("lastLink").intValue() < group->par("firstLink").intValue()) {
            throw cRuntimeError("%s: lastLink comes before firstLink; to go backwards, set reverse = true",
                                group->getFullPath().c_str());
        }
        addNode(group, ".sender", false);
        addBothWays(group->gate("senderSide$o"));
        groupEnds_.push_back({static_cast<std::uint32_t>(nodes.at(group)),
                              static_cast<std::uint32_t>(farEnd(group->gate("receiverSide$o")))});
    }
    routing_.emplace(std::move(graph));
}

rcp::Path Wiring::pathOf(std::size_t group) {
    return routing_->path(endsOf(group).source, endsOf(group).destination, rcp::flowKey(seedSet(), group, 0));
}

}  // namespace rcpsim
