// The embedded engine's counterpart for a Chain is in src/rcpsim/scenario/topology.py.

#include "model/support/PathTimes.h"

#include <inet/common/INETDefs.h>

#include <map>
#include <queue>

#include "model/support/Wiring.h"
#include "model/testbed/Testbed.h"

namespace rcpsim {

using namespace omnetpp;

namespace {

/// What one link adds to a round trip. It counts towards `times.longestPacket`.
double roundTripOf(double delay, double datarate, double packetBits, PathTimes& times) {
    const double packet = datarate > 0 ? packetBits / datarate : 0;
    times.longestPacket = std::max(times.longestPacket, packet);
    return 2 * delay + packet;
}

PathTimes ofChain(const cModule& chain) {
    const auto count = static_cast<int>(chain.par("numGroups").intValue());
    const cModule* last = chain.getSubmodule("group", count - 1);
    if (last == nullptr || !last->parametersFinalized() || last->gate("receiverSide$o")->getNextGate() == nullptr) {
        throw cRuntimeError("longestRtt() and pathScale() work only in the parameters of queues, schemes and edges");
    }
    PathTimes times;
    Wiring wiring(chain);
    for (int index = 0; index < count; ++index) {
        const double bits = 8 * static_cast<double>(chain.getSubmodule("group", index)->par("packetLength").intValue());
        rcp::Path path = wiring.pathOf(static_cast<std::size_t>(index));
        // Rounding must not make the two directions differ.
        std::sort(path.begin() + 1, path.end());
        double rtt = 0;
        for (const std::size_t link : path) {
            const cChannel& channel = *wiring.gateOf(link).getChannel();
            rtt += roundTripOf(channel.par("delay"), channel.par("datarate"), bits, times);
        }
        times.longestRtt = std::max(times.longestRtt, rtt);
    }
    return times;
}

bool isNode(const cModule& module) {
    return module.getProperties()->getAsBool("networkNode");
}

/// The node around a module, or the module itself if it is one; else null.
const cModule* nodeAt(const cModule* module) {
    while (module != nullptr && !isNode(*module)) {
        module = module->getParentModule();
    }
    return module;
}

/// The node that an output gate of another leads to, and what the way adds to a round trip.
std::pair<const cModule*, double> follow(const cGate* gate, PathTimes& times) {
    constexpr double packetBits = 8 * 1500;
    double rtt = 0;
    for (; gate->getNextGate() != nullptr; gate = gate->getNextGate()) {
        if (const cChannel* channel = gate->getChannel(); channel != nullptr && channel->parametersFinalized()) {
            const auto value = [&](const char* name) {
                return channel->hasPar(name) ? channel->par(name).doubleValue() : 0;
            };
            rtt += roundTripOf(value("delay"), value("datarate"), packetBits, times);
        }
        if (const cModule* owner = gate->getNextGate()->getOwnerModule(); isNode(*owner)) {
            return {owner, rtt};
        }
    }
    return {nullptr, 0};
}

/// The node that is furthest from this one, by the quickest ways. Its distance counts towards `times.longestRtt`.
const cModule* furthestFrom(const cModule* start, PathTimes& times) {
    // Ids, unlike addresses, break ties alike in every run.
    using Reached = std::pair<double, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> waiting;
    std::map<int, double> settled;
    const cModule* furthest = start;
    for (waiting.emplace(0, start->getId()); !waiting.empty();) {
        const auto [rtt, id] = waiting.top();
        waiting.pop();
        if (!settled.emplace(id, rtt).second) {
            continue;
        }
        furthest = start->getSimulation()->getModule(id);
        times.longestRtt = std::max(times.longestRtt, rtt);
        for (cModule::GateIterator gate(furthest); !gate.end(); ++gate) {
            if ((*gate)->getType() != cGate::OUTPUT) {
                continue;
            }
            if (const auto [neighbour, more] = follow(*gate, times); neighbour != nullptr) {
                waiting.emplace(rtt + more, neighbour->getId());
            }
        }
    }
    return furthest;
}

// Two sweeps find the longest path of a tree, and one of at least half that length otherwise.
PathTimes ofAnyNetwork(const cModule* node) {
    // Without wires, as between radios, it is taken for a path of the Internet.
    constexpr double unknownRtt = 0.2;
    PathTimes times;
    if (node != nullptr) {
        furthestFrom(furthestFrom(node, times), times);
    }
    times.longestRtt = times.longestRtt > 0 ? times.longestRtt : unknownRtt;
    return times;
}

}  // namespace

PathTimes PathTimes::around(const cComponent& module) {
    if (Testbed* testbed = Testbed::around(module)) {
        return {testbed->longest().rtt, testbed->longest().packet};
    }
    const cModule& network = *module.getSimulation()->getSystemModule();
    const cModule* node = nodeAt(dynamic_cast<const cModule*>(&module));
    const bool isChain = network.hasPar("numGroups") && network.hasSubmoduleVector("group") &&
                         network.hasPar("numLinks") && network.hasPar("flowsFile");
    // The links among siblings are all made before any of them is built inside, so they share an answer.
    using namespace inet;
    auto& known = getSimulationOrSharedDataManager()->getSharedVariable<std::map<int, PathTimes>>("rcpsim::PathTimes");
    const int key = (isChain || node == nullptr || node == &network ? network : *node->getParentModule()).getId();
    if (known.count(key) == 0) {
        known.emplace(key, isChain ? ofChain(network) : ofAnyNetwork(node));
    }
    return known.at(key);
}

double PathTimes::scale() const {
    constexpr double papersShortestRtt = 0.01;
    return std::max(std::min(longestRtt, papersShortestRtt), longestPacket) / papersShortestRtt;
}

}  // namespace rcpsim
