#include "model/testbed/Cabling.h"

#include <algorithm>
#include <map>

#include "model/support/Settings.h"

namespace rcpsim {

using namespace omnetpp;

namespace {

bool isNode(const cModule& module) {
    return isHost(module) || module.getProperties()->get("switch") != nullptr;
}

using Rank = std::tuple<bool, bool, std::vector<std::pair<std::string, int>>>;

Rank rankOf(const cModule& node) {
    std::vector<std::pair<std::string, int>> steps;
    for (const cModule* inner = &node; inner->getParentModule() != nullptr; inner = inner->getParentModule()) {
        steps.insert(steps.begin(), {inner->getName(), inner->isVector() ? inner->getIndex() : 0});
    }
    return {!isHost(node), steps.size() != 1 || steps[0].first != "host", steps};
}

/// The gate of the next node, and the one cable on the way there.
std::pair<cGate*, cChannel*> follow(cGate& out) {
    std::vector<cChannel*> cables;
    cGate* gate = &out;
    do {
        if (gate->getNextGate() == nullptr) {
            throw cRuntimeError("The port %s leads to no Host or Switch", out.getFullPath().c_str());
        }
        if (gate->getChannel() != nullptr) {
            cables.push_back(gate->getChannel());
        }
        gate = gate->getNextGate();
    } while (!isNode(*gate->getOwnerModule()));
    if (cables.size() != 1 || dynamic_cast<cDatarateChannel*>(cables[0]) == nullptr) {
        throw cRuntimeError("There must be one Cable from %s to the next node", out.getFullPath().c_str());
    }
    return {gate, cables[0]};
}

}  // namespace

Cabling::Cabling(cModule& network) {
    collectNodes(network);
    std::map<Rank, cModule*> ranked;
    for (cModule* node : std::exchange(nodes_, {})) {
        ranked[rankOf(*node)] = node;
    }
    rcp::Graph graph;
    std::map<const cModule*, std::size_t> numbers;
    std::size_t hostCount = 0;
    for (const auto& [rank, node] : ranked) {
        numbers[node] = nodes_.size();
        nodes_.push_back(node);
        graph.nodes.push_back({node->getFullPath(), !isHost(*node)});
        hostCount += isHost(*node) ? 1 : 0;
    }
    if (hostCount < 2) {
        throw cRuntimeError("A Testbed needs at least two hosts, as in the submodule host[2]: Host");
    }
    std::vector<rcp::Topology::Wire> wires;
    for (cModule* node : nodes_) {
        for (int port = 0; port < node->gateSize("pppg"); ++port) {
            cGate& out = *node->gate("pppg$o", port);
            const auto [far, cable] = follow(out);
            if (follow(*far->getOtherHalf()).first != out.getOtherHalf()) {
                throw cRuntimeError("%s leads to %s, but the way back from that port leads elsewhere",
                                    out.getFullPath().c_str(), far->getFullPath().c_str());
            }
            const rcp::Parameters own = parametersOf(*cable);
            if (own.number("datarate") <= 0) {
                throw cRuntimeError("%s needs a datarate above 0bps at the start; only a script can set 0bps",
                                    cable->getFullPath().c_str());
            }
            graph.links.push_back({numbers.at(node), numbers.at(far->getOwnerModule())});
            wires.push_back({own.rate("datarate"), own.time("delay")});
            links_.push_back({node, port, cable});
        }
    }
    topology_.emplace(std::move(graph), std::move(wires), hostCount);
}

void Cabling::collectNodes(cModule& compound) {
    for (std::vector<cModule*> waiting{&compound}; !waiting.empty();) {
        cModule* module = waiting.back();
        waiting.pop_back();
        if (isNode(*module)) {
            nodes_.push_back(module);
            continue;
        }
        for (cModule::SubmoduleIterator inner(module); !inner.end(); ++inner) {
            waiting.push_back(*inner);
        }
    }
}

std::vector<rcp::Parameters> Cabling::looks() const {
    std::vector<rcp::Parameters> looks;
    looks.reserve(nodes_.size());
    for (const cModule* node : nodes_) {
        looks.push_back(parametersOf(*node));
    }
    return looks;
}

}  // namespace rcpsim
