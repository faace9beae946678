#include "model/chain/FlowSource.h"

#include <inet/common/ModuleAccess.h>
#include <inet/common/packet/chunk/ByteCountChunk.h>
#include <inet/networklayer/common/L3AddressResolver.h>

#include "model/chain/ChainMonitor.h"
#include "model/chain/FlowGroup.h"
#include "model/chain/FlowSink.h"
#include "model/support/Convert.h"
#include "model/support/Settings.h"
#include "model/tcp/RcpConnection.h"

namespace rcpsim {

using namespace inet;

Define_Module(FlowSource);

namespace {

constexpr int firstPort = 1024;
constexpr int lastPort = 65535;
/// TCP's send queue holds less than 2 GiB, so a long flow is written in pieces.
constexpr rcp::Bytes bytesPerWrite = rcp::Bytes{1} << 27U;

}  // namespace

FlowSource::~FlowSource() {
    cancelEvent(&startTimer_);
    cancelEvent(&stopTimer_);
}

void FlowSource::initialize(int stage) {
    if (stage != INITSTAGE_LAST) {
        return;
    }
    auto* group = check_and_cast<FlowGroup*>(getContainingNode(this)->getParentModule());
    auto* chainMonitor = check_and_cast<ChainMonitor*>(group->getModuleByPath("^.monitor"));
    const rcp::Parameters parameters = parametersOf(*group);
    monitor_ = &chainMonitor->flows();
    groupIndex_ = static_cast<std::size_t>(group->getIndex());
    receiver_ = L3AddressResolver().addressOf(group->getSubmodule("receiver"));
    const rcp::HeaderKind header = check_and_cast<RcpTcp*>(getModuleByPath("^.tcp"))->scheme().headerKind;
    payload_ = parameters.integer("packetLength") - rcp::wire::emptySegment(header);
    packetsPerWrite_ = bytesPerWrite / payload_;
    lastPort_ = lastPort;

    generator_.emplace(parameters, chainMonitor->linkRate(static_cast<int>(parameters.integer("firstLink"))), seedSet(),
                       group->getIndex(), [group](rcp::Random& random) { return group->drawFlowDelay(random); });
    scheduleNextStart();
    if (const rcp::Time stop = parameters.timeOrNever("stopTime"); stop < rcp::never) {
        scheduleAt(toSimTime(stop), &stopTimer_);
    }
}

void FlowSource::handleMessage(cMessage* message) {
    if (message == &startTimer_) {
        startFlow(generator_->take());
        scheduleNextStart();
    } else if (message == &stopTimer_) {
        stopLongLivedFlows();
    } else {
        delete message;
    }
}

ObservedFlow* FlowSource::findFlow(int port, int otherPort) {
    const auto found = flows_.find(port == FlowSink::port ? otherPort : port);
    return found == flows_.end() ? nullptr : &found->second;
}

void FlowSource::startFlow(const rcp::FlowSpec& spec) {
    const int port = takePort();
    Flow& flow = flows_.try_emplace(port, *this, port, monitor_->flowStarted(groupIndex_, spec)).first->second;
    flow.socket.setOutputGate(gate("socketOut"));
    flow.socket.bind(port);
    flow.socket.connect(receiver_, FlowSink::port);
    writeMore(flow);
}

void FlowSource::scheduleNextStart() {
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

void FlowSource::writeMore(Flow& flow) {
    Enter_Method_Silent();
    const std::int64_t packets = std::min(flow.record.spec.size - flow.written, packetsPerWrite_);
    flow.written += packets;
    flow.socket.send(new Packet("data", makeShared<ByteCountChunk>(B(packets * payload_))));
}

void FlowSource::endFlow(Flow& flow) {
    if (flow.receiverEnd != nullptr) {
        flow.receiverEnd->abandon();
    }
    const int port = flow.port;
    flows_.erase(port);
}

void FlowSource::stopLongLivedFlows() {
    for (auto next = flows_.begin(); next != flows_.end();) {
        Flow& flow = (next++)->second;
        if (flow.record.spec.isLongLived()) {
            monitor_->longLivedFlowStopped(now(), flow.record);
            flow.senderEnd->abandon();
            endFlow(flow);
        }
    }
}

void FlowSource::Flow::attach(RcpConnection& connection, bool isSender) {
    (isSender ? senderEnd : receiverEnd) = &connection;
}

void FlowSource::Flow::delivered() {
    source.monitor_->packetDelivered(now(), record);
}

void FlowSource::Flow::sent(const rcp::Sender& sender, rcp::Sequence sequence) {
    if (record.isWatched()) {
        source.monitor_->packetSent(now(), record, sender, sequence);
    }
    if (written < record.spec.size && written - sequence <= source.packetsPerWrite_ / 2) {
        source.writeMore(*this);
    }
}

bool FlowSource::Flow::acknowledged(const rcp::Sender& sender) {
    if (sender.acknowledged() < record.spec.size) {
        return false;
    }
    source.endFlow(*this);
    return true;
}

}  // namespace rcpsim
