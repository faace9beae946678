#include "model/chain/FlowSource.h"

#include <inet/common/ModuleAccess.h>
#include <inet/networklayer/common/L3AddressResolver.h>

#include <iostream>

#include "model/chain/ChainMonitor.h"
#include "model/chain/FlowGroup.h"
#include "model/chain/FlowSink.h"
#include "model/support/Convert.h"
#include "model/support/Schemes.h"
#include "model/support/Settings.h"
#include "model/tcp/RcpTcp.h"
#include "rcp/traffic/InputCheck.h"

namespace rcpsim {

using namespace inet;

Define_Module(FlowSource);

namespace {

// A probe's number travels as its port, counted from 1.
constexpr int firstPort = 1024;
static_assert(rcp::Probe::numbers < firstPort);
constexpr int lastPort = 65535;

bool hasFiniteFlows(const rcp::Parameters& group) {
    return group.flag("load") || group.flag("webLoad") || group.flag("concurrentFlows") ||
           !group.text("traceFile").empty();
}

rcp::Time warmup() {
    return toTime(getSimulation()->getWarmupPeriod());
}

}  // namespace

FlowSource::~FlowSource() {
    cancelEvent(&startTimer_);
    cancelEvent(&stopTimer_);
    cancelEvent(&edgeTimer_);
}

void FlowSource::initialize(int stage) {
    if (stage != INITSTAGE_LAST) {
        return;
    }
    auto* group = check_and_cast<FlowGroup*>(getContainingNode(this)->getParentModule());
    auto* chainMonitor = check_and_cast<ChainMonitor*>(group->getModuleByPath("^.monitor"));
    const rcp::Parameters parameters = parametersOf(*group);
    const auto* tcp = dynamic_cast<RcpTcp*>(getModuleByPath("^.tcp"));
    const rcp::SenderScheme scheme = tcp != nullptr ? tcp->scheme() : rcp::SenderScheme();
    groupIndex_ = static_cast<std::size_t>(group->getIndex());
    context_.source = this;
    context_.monitor = &chainMonitor->flows();
    context_.receiver = L3AddressResolver().addressOf(group->getSubmodule("receiver"));
    context_.packetLength = parameters.integer("packetLength");
    context_.payload = context_.packetLength - rcp::wire::emptySegment(scheme.format);
    context_.completed = [this](const rcp::FlowSpec& spec) { flowCompleted(spec); };
    context_.forget = [this](int port) { forget(port); };
    makeDatagrams_ = scheme.makeDatagrams;
    if (scheme.isDatagram()) {
        setUpDatagrams(parameters);
    }
    if (const cModule& edge = *group->getSubmodule("edge"); edge.getProperties()->get("scheme") != nullptr) {
        setUpEdge(edge, tcp != nullptr && !scheme.isDatagram());
    }
    if (scheme.isDatagram() || context_.edge) {
        context_.datagramSocket.setOutputGate(gate("socketOut"));
        context_.datagramSocket.bind(FlowSink::port);
    }
    lastPort_ = lastPort;

    const rcp::FlowGenerator::Path path{context_.monitor->loadCapacity(groupIndex_),
                                        context_.monitor->delayOf(groupIndex_)};
    checkInputFiles(parameters, path.delay);
    generator_.emplace(parameters, path, seedSet(), group->getIndex(),
                       [group](rcp::Random& random) { return group->drawFlowDelay(random); });
    scheduleNextStart();
    if (const rcp::Time stop = parameters.timeOrNever("stopTime"); stop < rcp::never) {
        scheduleAt(toSimTime(stop), &stopTimer_);
    }
}

void FlowSource::finish() {
    const cModule& group = *getContainingNode(this)->getParentModule();
    const rcp::Parameters parameters = parametersOf(group);
    const bool hasLongLivedFlow = hadLongLivedFlow_ || !longLivedPorts_.empty();
    if (hasCountedFlow_ || (hasLongLivedFlow && !hasFiniteFlows(parameters))) {
        return;
    }
    const std::string& trace = parameters.text("traceFile");
    warn(group.getFullPath() + " made no flow that counts in its " +
         (hasLongLivedFlow ? "completion times" : "results") + "; compare " +
         (trace.empty() ? "its numFlows, load, startTime and stopTime" : "the starts in " + trace) +
         " with warmup-period and sim-time-limit");
}

// Cmdenv's express mode hides the log, which is where Qtenv's users look.
void FlowSource::warn(const std::string& doubt) const {
    EV_WARN << doubt << '\n';
    std::cerr << "rcpsim: warning: " << doubt << '\n';
}

void FlowSource::checkInputFiles(const rcp::Parameters& group, rcp::Time pathDelay) const {
    const double limit = getEnvir()->getConfig()->getAsDouble(cConfigOption::get("sim-time-limit"), -1);
    rcp::checkInputFiles(group, {pathDelay, warmup(), limit > 0 ? rcp::fromSeconds(limit) : rcp::never},
                         [this](const std::string& doubt) { warn(doubt); });
}

void FlowSource::setUpDatagrams(const rcp::Parameters& group) {
    datagramRate_ = group.rate("rate");
    if (datagramRate_.isZero() || hasFiniteFlows(group)) {
        throw cRuntimeError("cbr flows need a rate, and must be long-lived");
    }
    context_.datagramGap = std::max(datagramRate_.timeFor(group.integer("packetLength")), rcp::Time{1});
}

void FlowSource::setUpEdge(const cModule& edge, bool fitsProtocol) {
    if (!fitsProtocol) {
        throw cRuntimeError("An edge works with neither cbr nor inet flows");
    }
    const auto number = static_cast<int>(groupIndex_);
    context_.edge = schemes().makeEdge(
        schemeOf(edge),
        {parametersOf(edge), number, context_.monitor->delayOf(groupIndex_), {seedSet(), rcp::Stream::Edge, number}});
    context_.monitor->addEdge(groupIndex_, *context_.edge);
    scheduleAfter(SIMTIME_ZERO, &edgeTimer_);
}

void FlowSource::tickEdge() {
    const rcp::Time next = context_.edge->tick(now(), [this](const rcp::Probe& probe) {
        context_.sendDatagram("probe", probe.number + 1, probe.length, probe.isExpedited);
    });
    if (next < rcp::never) {
        scheduleAt(toSimTime(next), &edgeTimer_);
    }
}

void FlowSource::forget(int port) {
    if (context_.edge) {
        context_.edge->flowEnded(port);
    }
    flows_.erase(port);
}

void FlowSource::handleMessage(cMessage* message) {
    if (message == &startTimer_) {
        startFlow(generator_->take());
        scheduleNextStart();
    } else if (message == &stopTimer_) {
        stopLongLivedFlows(0);
    } else if (message == &edgeTimer_) {
        tickEdge();
    } else if (message->isSelfMessage()) {
        static_cast<UdpFlow*>(message->getContextPointer())->sendNext();
    } else {
        delete message;
    }
}

ObservedFlow* FlowSource::findFlow(int port, int otherPort) {
    const auto found = flows_.find(port == FlowSink::port ? otherPort : port);
    return found == flows_.end() ? nullptr : static_cast<TcpFlow*>(found->second.get());
}

void FlowSource::datagramArrived(int port) {
    if (port < firstPort) {
        context_.edge->probeArrived(now(), port - 1);
    } else if (const auto found = flows_.find(port); found != flows_.end()) {
        static_cast<UdpFlow&>(*found->second).delivered();
    }
}

void FlowSource::setLongLivedFlows(std::int64_t count) {
    Enter_Method_Silent();
    stopLongLivedFlows(generator_->setLongLived(now(), count));
    scheduleNextStart();
}

void FlowSource::startFlow(const rcp::FlowSpec& spec) {
    const int port = takePort();
    if (makeDatagrams_) {
        const rcp::OnOffSchedule schedule = makeDatagrams_();
        const rcp::FlowRecord record =
            context_.monitor->flowStarted(groupIndex_, spec, schedule.onShare() * datagramRate_);
        flows_[port] = std::make_unique<UdpFlow>(context_, port, record, schedule);
    } else {
        flows_[port] = std::make_unique<TcpFlow>(context_, port, context_.monitor->flowStarted(groupIndex_, spec));
    }
    if (spec.isLongLived()) {
        longLivedPorts_.push_back(port);
    } else if (spec.start >= warmup()) {
        hasCountedFlow_ = true;
    }
}

void FlowSource::flowCompleted(const rcp::FlowSpec& spec) {
    Enter_Method_Silent();
    const rcp::Time planned = generator_->nextStart();
    generator_->completed(now(), spec);
    if (generator_->nextStart() != planned) {
        scheduleNextStart();
    }
}

void FlowSource::scheduleNextStart() {
    cancelEvent(&startTimer_);
    if (generator_->nextStart() < rcp::never) {
        scheduleAt(toSimTime(generator_->nextStart()), &startTimer_);
    }
}

// Going round all ports gives a finished flow's stragglers the longest time to leave the network.
int FlowSource::takePort() {
    if (flows_.size() > lastPort - firstPort) {
        throw cRuntimeError("More flows are in progress than a host has ports: spread them over more groups");
    }
    do {
        lastPort_ = lastPort_ == lastPort ? firstPort : lastPort_ + 1;
    } while (flows_.count(lastPort_) != 0);
    return lastPort_;
}

void FlowSource::stopLongLivedFlows(std::size_t keep) {
    for (; longLivedPorts_.size() > keep; longLivedPorts_.pop_back()) {
        Flow& flow = *flows_.at(longLivedPorts_.back());
        context_.monitor->longLivedFlowStopped(now(), flow.record());
        hadLongLivedFlow_ = hadLongLivedFlow_ || now() > warmup();
        flow.stop();
        forget(longLivedPorts_.back());
    }
}

}  // namespace rcpsim
