#include "model/chain/ChainMonitor.h"

#include "model/support/Settings.h"

namespace rcpsim {

using namespace omnetpp;

Define_Module(ChainMonitor);

void ChainMonitor::initialize() {
    const cModule& chain = *getParentModule();
    begin(parametersOf(*this), false);
    const Wiring wiring(chain);
    std::vector<rcp::Topology::Wire> wires;
    while (wires.size() < wiring.graph().links.size()) {
        wires.push_back(addLinkOf(wiring, wires.size()));
    }
    topology_.emplace(wiring.graph(), std::move(wires), 0);
    for (int index = 0; index < chain.getSubmoduleVectorSize("group"); ++index) {
        const auto group = static_cast<std::size_t>(index);
        const int firstLink = chain.getSubmodule("group", index)->par("firstLink");
        addGroup({*topology_, wiring.endsOf(group), linkRate(firstLink), seedSet(), group});
    }
}

rcp::Rate ChainMonitor::linkRate(int link) const {
    return parametersOf(router(link)).rate("datarate");
}

void ChainMonitor::linkChanged(int link) {
    for (const std::size_t direction : {0, 1}) {
        setRate(2 * static_cast<std::size_t>(link) + direction, linkRate(link));
    }
}

cModule& ChainMonitor::router(int index) const {
    return *getParentModule()->getSubmodule("router", index);
}

// The Chain's link i is 2i forwards and 2i + 1 backwards. The senders' links follow, and are not measured.
rcp::Topology::Wire ChainMonitor::addLinkOf(const Wiring& wiring, std::size_t link) {
    const rcp::Graph& graph = wiring.graph();
    const cGate& gate = wiring.gateOf(link);
    const rcp::Parameters channel = parametersOf(*gate.getChannel());
    rcp::LinkFacts facts{graph.nodes[graph.links[link].from].name, graph.nodes[graph.links[link].to].name, "",
                         channel.rate("datarate"), channel.time("delay")};
    cModule* interface = nullptr;
    if (const auto index = static_cast<int>(link / 2); index < getParentModule()->par("numLinks").intValue()) {
        if (linkRate(index).isZero()) {
            throw cRuntimeError("%s.datarate must start above 0bps; only a script can set that",
                                router(index).getFullPath().c_str());
        }
        interface = gate.getPreviousGate()->getOwnerModule();
        facts.loss = router(index).par("down").boolValue() ? 1 : router(index).par("randomLoss").doubleValue();
    }
    addLink(facts, interface);
    return {facts.capacity, facts.delay};
}

}  // namespace rcpsim
