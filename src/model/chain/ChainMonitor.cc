#include "model/chain/ChainMonitor.h"

#include "model/support/Convert.h"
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
    for (int link = 0; link < parameters.integer("numLinks"); ++link) {
        addLink(link, warmup);
    }
    for (int group = 0; group < parameters.integer("numGroups"); ++group) {
        addGroup(*chain.getSubmodule("group", group));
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

// The flow monitor knows link i as 2i forwards and 2i + 1 backwards.
void ChainMonitor::addLink(int link, rcp::Time warmup) {
    if (linkRate(link).isZero()) {
        throw cRuntimeError("%s.datarate must start above 0bps; only a script can set that",
                            router(link).getFullPath().c_str());
    }
    for (cModule* interface : {router(link).getSubmodule("forward"), router(link + 1).getSubmodule("reverse")}) {
        flows_->addLink(linkRate(link));
        probes_.emplace_back(*check_and_cast<inet::NetworkInterface*>(interface), warmup);
        transmitters_.emplace_back(*check_and_cast<inet::Ppp*>(interface->getSubmodule("ppp")));
    }
}

void ChainMonitor::addGroup(const cModule& group) {
    const rcp::Parameters parameters = parametersOf(group);
    const auto first = static_cast<int>(parameters.integer("firstLink"));
    const auto last = static_cast<int>(parameters.integer("lastLink"));
    if (last < first) {
        throw cRuntimeError("%s: lastLink comes before firstLink; to go backwards, set reverse = true",
                            group.getFullPath().c_str());
    }
    rcp::FlowMonitor::Path path{
        {flows_->addLink(parameters.rate("accessDatarate"))}, parameters.time("accessDelay"), linkRate(first)};
    for (int link = first; link <= last; ++link) {
        path.links.push_back(2 * static_cast<std::size_t>(link) + (parameters.flag("reverse") ? 1 : 0));
        path.delay += parametersOf(router(link)).time("delay");
    }
    flows_->addGroup(group.getFullPath(), parameters, path);
}

void ChainMonitor::scalar(const std::string& module, const char* name, double value) {
    getSimulation()->getModuleByPath(module.c_str())->emit(registerSignal(name), value);
}

void ChainMonitor::binScalar(const std::string& module, const char* name, std::int64_t bin, double value) {
    cNamedObject details(std::to_string(bin).c_str());
    getSimulation()->getModuleByPath(module.c_str())->emit(registerSignal(name), value, &details);
}

void ChainMonitor::sample(const std::string& module, const char* name, rcp::Time /*time*/, double value) {
    scalar(module, name, value);
}

}  // namespace rcpsim
