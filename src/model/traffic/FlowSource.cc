#include "model/traffic/FlowSource.h"

#include <inet/networklayer/common/DscpTag_m.h>

#include <iostream>

#include "model/monitor/Monitor.h"
#include "model/support/Convert.h"
#include "model/support/Schemes.h"
#include "model/support/Settings.h"
#include "model/traffic/FlowGroup.h"
#include "rcp/traffic/InputCheck.h"

namespace rcpsim {

using namespace inet;

namespace {

// A probe's number travels as its port, counted from 1.
static_assert(rcp::Probe::numbers < FlowDirectory::sinkPort);

bool hasFiniteFlows(const rcp::Parameters& group) {
    const bool isIncast = group.has("pattern") && group.text("pattern") == "incast";
    return group.flag("load") || group.flag("webLoad") || group.flag("concurrentFlows") ||
           !group.text("traceFile").empty() || (isIncast && (group.flag("burstInterval") || !group.flag("numFlows")));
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
    auto* own = check_and_cast<FlowGroup*>(&group());
    auto* monitor = check_and_cast<Monitor*>(own->getModuleByPath("^.monitor"));
    const rcp::Parameters parameters = parametersOf(*own);
    const rcp::SenderScheme scheme = setUpHosts(context_);
    groupIndex_ = static_cast<std::size_t>(own->getIndex());
    paths_ = &monitor->pathsOf(groupIndex_);
    allGoAlike_ = paths_->allGoAlike();
    context_.source = this;
    context_.monitor = &monitor->flows();
    context_.packetLength = parameters.integer("packetLength");
    context_.payload = context_.packetLength - rcp::wire::emptySegment(scheme.format);
    context_.completed = [this](const rcp::FlowSpec& spec) { flowCompleted(spec); };
    context_.forget = [this](int port) { forget(port); };
    context_.traceNext = [this, tracer = monitor->tracer()] { return traceLatestFlow(tracer); };
    if (monitor->tracer() != nullptr) {
        monitor->tracer()->trace.addGroup(groupIndex_, parameters, scheme.format);
    }
    makeDatagrams_ = scheme.makeDatagrams;
    if (scheme.isDatagram()) {
        setUpDatagrams(parameters);
    }
    if (hasEdge()) {
        setUpEdge(!senderHas(parameters.text("protocol"), "inetOnly") && !scheme.isDatagram());
    }
    checkInputFiles(parameters);
    generator_.emplace(parameters, paths_->placement(), seedSet(), own->getIndex(),
                       [own](rcp::Random& random) { return own->drawFlowDelay(random); });
    scheduleNextStart();
    if (const rcp::Time stop = parameters.timeOrNever("stopTime"); stop < rcp::never) {
        scheduleAt(toSimTime(stop), &stopTimer_);
    }
}

void FlowSource::finish() {
    const rcp::Parameters parameters = parametersOf(group());
    const bool hasLongLivedFlow = hadLongLivedFlow_ || !longLivedPorts_.empty();
    if (hasCountedFlow_ || (hasLongLivedFlow && !hasFiniteFlows(parameters))) {
        return;
    }
    const std::string& trace = parameters.text("traceFile");
    warn(group().getFullPath() + " made no flow that counts in its " +
         (hasLongLivedFlow ? "completion times" : "results") + "; compare " +
         (trace.empty() ? "its numFlows, load, startTime and stopTime" : "the starts in " + trace) +
         " with warmup-period and sim-time-limit");
}

// Cmdenv's express mode hides the log, which is where Qtenv's users look.
void FlowSource::warn(const std::string& doubt) const {
    EV_WARN << doubt << '\n';
    std::cerr << "rcpsim: warning: " << doubt << '\n';
}

void FlowSource::checkInputFiles(const rcp::Parameters& group) const {
    const double limit = getEnvir()->getConfig()->getAsDouble(cConfigOption::get("sim-time-limit"), -1);
    rcp::checkInputFiles(group, {paths_->placement(), warmup(), limit > 0 ? rcp::fromSeconds(limit) : rcp::never},
                         [this](const std::string& doubt) { warn(doubt); });
}

void FlowSource::setUpDatagrams(const rcp::Parameters& group) {
    datagramRate_ = group.rate("rate");
    if (datagramRate_.isZero() || hasFiniteFlows(group)) {
        throw cRuntimeError("cbr flows need a rate, and must be long-lived");
    }
    context_.datagramGap = std::max(datagramRate_.timeFor(group.integer("packetLength")), rcp::Time{1});
}

void FlowSource::setUpEdge(bool fitsProtocol) {
    if (!fitsProtocol) {
        throw cRuntimeError("An edge works with neither cbr nor inet flows");
    }
    paths_->checkFitsEdge(group().getFullPath());
    const cModule& edge = *group().getSubmodule("edge");
    const auto number = static_cast<int>(groupIndex_);
    const rcp::Ends ends = paths_->pairs().example();
    probePort_ = portForProbes(ends, paths_->keyOf(0));
    context_.edge = schemes().makeEdge(
        schemeOf(edge),
        {parametersOf(edge), number, paths_->placement().delayOf(ends, 0), {seedSet(), rcp::Stream::Edge, number}});
    context_.monitor->addEdge(groupIndex_, *context_.edge);
    scheduleAfter(SIMTIME_ZERO, &edgeTimer_);
}

void FlowSource::tickEdge() {
    const rcp::Time next = context_.edge->tick(now(), [this](const rcp::Probe& probe) {
        Packet* packet = makeDatagram("probe", probe.number + 1, probe.length);
        if (probe.isExpedited) {
            packet->addTag<DscpReq>()->setDifferentiatedServicesCodePoint(rcp::wire::expeditedForwarding);
        }
        wayOf(paths_->pairs().example()).send(packet, probePort_);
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
    freePort(port);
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
    const auto found = flows_.find(port == sinkPort ? otherPort : port);
    return found == flows_.end() || makeDatagrams_ ? nullptr : static_cast<TcpFlow*>(found->second.get());
}

void FlowSource::datagramArrived(int sourcePort, int /*destinationPort*/, rcp::Time queued) {
    if (sourcePort < firstPort) {
        context_.edge->probeArrived(now(), sourcePort - 1);
    } else if (const auto found = flows_.find(sourcePort); found != flows_.end()) {
        static_cast<UdpFlow&>(*found->second).delivered(queued);
    }
}

void FlowSource::setLongLivedFlows(std::int64_t count) {
    Enter_Method_Silent();
    stopLongLivedFlows(generator_->setLongLived(now(), count));
    scheduleNextStart();
}

void FlowSource::startFlow(const rcp::FlowSpec& spec) {
    const int port = takePort(spec, paths_->keyOf(flowsStarted_));
    const std::size_t route = routeFor(spec);
    ++flowsStarted_;
    if (makeDatagrams_) {
        const rcp::OnOffSchedule schedule = makeDatagrams_();
        const rcp::FlowRecord record = context_.monitor->flowStarted(route, spec, schedule.onShare() * datagramRate_);
        flows_[port] = std::make_unique<UdpFlow>(context_, wayOf(spec.ends), port, record, schedule);
    } else {
        flows_[port] =
            std::make_unique<TcpFlow>(context_, wayOf(spec.ends), port, context_.monitor->flowStarted(route, spec));
    }
    if (spec.isLongLived()) {
        longLivedPorts_.push_back(port);
    } else if (spec.start >= warmup()) {
        hasCountedFlow_ = true;
    }
}

std::shared_ptr<TracedFlow> FlowSource::traceLatestFlow(PacketTracer* tracer) const {
    const auto number = static_cast<std::int64_t>(flowsStarted_ - 1);
    if (tracer == nullptr || !tracer->trace.follows(groupIndex_, number)) {
        return nullptr;
    }
    const std::string edge = hasEdge() ? group().getSubmodule("edge")->getFullPath() : "";
    return std::make_shared<TracedFlow>(*tracer, groupIndex_, number, context_.payload, edge);
}

std::size_t FlowSource::routeFor(const rcp::FlowSpec& spec) {
    if (allGoAlike_) {
        return groupIndex_;
    }
    const rcp::Ways ways = paths_->waysOf(spec.ends, flowsStarted_);
    return context_.monitor->routeForFlow(now(), groupIndex_, ways.data, ways.returnDelay);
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
