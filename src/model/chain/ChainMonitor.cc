#include "model/chain/ChainMonitor.h"

#include "model/support/Convert.h"
#include "model/support/ResultDetails.h"
#include "model/support/Settings.h"

namespace rcpsim {

using namespace omnetpp;

Define_Module(ChainMonitor);

ChainMonitor::~ChainMonitor() {
    cancelEvent(&sampleTimer_);
}

void ChainMonitor::initialize() {
    const cModule& chain = *getParentModule();
    const rcp::Parameters parameters = parametersOf(chain);
    const rcp::Time warmup = toTime(getSimulation()->getWarmupPeriod());
    const rcp::Time interval = sampleIntervalOf(chain);
    flows_.emplace(
        static_cast<rcp::Recorder&>(*this),
        rcp::FlowMonitor::Settings{warmup, interval, parameters.text("flowsFile"), getFullPath(), parametersOf(*this)});
    Wiring wiring(chain);
    for (std::size_t link = 0; link < wiring.graph().links.size(); ++link) {
        addLink(wiring, link, warmup);
    }
    for (int group = 0; group < parameters.integer("numGroups"); ++group) {
        addGroup(*chain.getSubmodule("group", group), wiring.pathOf(static_cast<std::size_t>(group)));
    }
    sampleInterval_ = toSimTime(interval);
    sampleTimer_.setSchedulingPriority(1);
    scheduleAfter(sampleInterval_, &sampleTimer_);
}

void ChainMonitor::handleMessage(cMessage* /*message*/) {
    for (QueueProbe& probe : probes_) {
        probe.meter().sample(now(), *this);
    }
    flows_->sample(now());
    scheduleAfter(sampleInterval_, &sampleTimer_);
}

void ChainMonitor::finish() {
    for (QueueProbe& probe : probes_) {
        probe.meter().finish(now(), *this);
    }
    flows_->finish(now());
}

rcp::Rate ChainMonitor::linkRate(int link) const {
    return parametersOf(router(link)).rate("datarate");
}

void ChainMonitor::linkChanged(int link) {
    for (const std::size_t direction : {0, 1}) {
        const std::size_t index = 2 * static_cast<std::size_t>(link) + direction;
        if (const auto left = transmitters_.at(index).setRate(linkRate(link))) {
            probes_.at(index).meter().retimed(now(), *left);
        }
        flows_->linkChanged(now(), index, linkRate(link));
    }
}

cModule& ChainMonitor::router(int index) const {
    return *getParentModule()->getSubmodule("router", index);
}

// The Chain's link i is 2i forwards and 2i + 1 backwards. The senders' links follow, and are not measured.
void ChainMonitor::addLink(const Wiring& wiring, std::size_t link, rcp::Time warmup) {
    const rcp::Graph& graph = wiring.graph();
    const cGate& gate = wiring.gateOf(link);
    const rcp::Parameters channel = parametersOf(*gate.getChannel());
    rcp::LinkFacts facts{graph.nodes[graph.links[link].from].name, graph.nodes[graph.links[link].to].name, "",
                         channel.rate("datarate"), channel.time("delay")};
    if (const auto index = static_cast<int>(link / 2); index < getParentModule()->par("numLinks").intValue()) {
        if (linkRate(index).isZero()) {
            throw cRuntimeError("%s.datarate must start above 0bps; only a script can set that",
                                router(index).getFullPath().c_str());
        }
        cModule* interface = gate.getPreviousGate()->getOwnerModule();
        probes_.emplace_back(*check_and_cast<inet::NetworkInterface*>(interface), warmup);
        transmitters_.emplace_back(*check_and_cast<inet::Ppp*>(interface->getSubmodule("ppp")));
        facts.module = interface->getFullPath();
        facts.loss = router(index).par("down").boolValue() ? 1 : router(index).par("randomLoss").doubleValue();
    }
    flows_->addLink(facts);
}

void ChainMonitor::addGroup(const cModule& group, const rcp::Path& path) {
    const rcp::Parameters parameters = parametersOf(group);
    flows_->addGroup(group.getFullPath(), parameters, linkRate(static_cast<int>(parameters.integer("firstLink"))));
    flows_->addRoute(static_cast<std::size_t>(group.getIndex()), path);
}

void ChainMonitor::scalar(const std::string& module, const char* name, double value) {
    getSimulation()->getModuleByPath(module.c_str())->emit(registerSignal(name), value);
}

void ChainMonitor::indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                                 const Attributes& attributes) {
    ResultDetails details(index, attributes);
    getSimulation()->getModuleByPath(module.c_str())->emit(registerSignal(name), value, &details);
}

void ChainMonitor::sample(const std::string& module, const char* name, rcp::Time /*time*/, double value) {
    scalar(module, name, value);
}

}  // namespace rcpsim
