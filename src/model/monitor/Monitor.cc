#include "model/monitor/Monitor.h"

#include "model/support/Convert.h"
#include "model/support/ResultDetails.h"
#include "model/support/Settings.h"
#include "model/support/Traces.h"

namespace rcpsim {

using namespace omnetpp;

Monitor::~Monitor() {
    cancelEvent(&sampleTimer_);
}

void Monitor::begin(const rcp::Parameters& own, bool hasHosts) {
    cModule& network = *getParentModule();
    const rcp::Time interval = sampleIntervalOf(network);
    flows_.emplace(static_cast<rcp::Recorder&>(*this),
                   rcp::FlowMonitor::Settings{warmup(), interval, parametersOf(network).text("flowsFile"),
                                              getFullPath(), own, hasHosts});
    tracer_ = PacketTracer::wantedBy(network, own);
    sampleInterval_ = toSimTime(interval);
    sampleTimer_.setSchedulingPriority(1);
    scheduleAfter(sampleInterval_, &sampleTimer_);
}

void Monitor::addLink(rcp::LinkFacts facts, cModule* interface) {
    if (interface != nullptr) {
        QueueProbe& probe = probes_.emplace_back(*check_and_cast<inet::NetworkInterface*>(interface), warmup());
        if (recordsVectors(*interface)) {
            sampled_.push_back(&probe);
        }
        inet::Ppp& ppp = *check_and_cast<inet::Ppp*>(interface->getSubmodule("ppp"));
        if (const auto player = tracePlayerOf(*interface)) {
            traced_.try_emplace(transmitters_.size(), ppp, *player, probe.meter(), *this);
            probe.leaveTransmissions();
        }
        transmitters_.emplace_back(ppp, facts.capacity);
        facts.module = interface->getFullPath();
        if (tracer_) {
            tracer_->addLink(*interface);
        }
    }
    flows_->addLink(facts);
}

void Monitor::addGroup(const rcp::GroupPaths& paths) {
    const cModule& group = *getParentModule()->getSubmodule("group", static_cast<int>(groups_.size()));
    const rcp::Ways example = paths.example();
    flows_->addGroup(group.getFullPath(), parametersOf(group), paths.placement().loadCapacity);
    flows_->addRoute(groups_.size(), example.data, example.returnDelay);
    groups_.push_back(paths);
}

void Monitor::setRate(std::size_t link, rcp::Rate rate) {
    if (traced_.count(link) != 0) {
        return;
    }
    if (const auto left = transmitters_.at(link).setRate(rate)) {
        probes_.at(link).meter().retimed(now(), *left);
    }
    flows_->linkChanged(now(), link, rate);
}

void Monitor::handleMessage(cMessage* message) {
    if (message != &sampleTimer_) {
        static_cast<TracedTransmitter*>(message->getContextPointer())->adjust();
        return;
    }
    for (QueueProbe* probe : sampled_) {
        probe->meter().sample(now(), *this);
    }
    flows_->sample(now());
    if (tracer_) {
        tracer_->trace.flush();
    }
    scheduleAfter(sampleInterval_, &sampleTimer_);
}

void Monitor::finish() {
    for (QueueProbe& probe : probes_) {
        probe.meter().finish(now(), *this);
    }
    flows_->finish(now());
    if (tracer_) {
        tracer_->trace.finish(getFullPath(), *this);
    }
}

void Monitor::scalar(const std::string& module, const char* name, double value) {
    getSimulation()->getModuleByPath(module.c_str())->emit(registerSignal(name), value);
}

void Monitor::indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                            const Attributes& attributes) {
    ResultDetails details(index, attributes);
    getSimulation()->getModuleByPath(module.c_str())->emit(registerSignal(name), value, &details);
}

void Monitor::sample(const std::string& module, const char* name, rcp::Time /*time*/, double value) {
    scalar(module, name, value);
}

}  // namespace rcpsim
