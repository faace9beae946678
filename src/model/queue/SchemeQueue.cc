#include "model/queue/SchemeQueue.h"

#include <inet/common/Simsignals.h>

#include "model/queue/QueuedPacket.h"
#include "model/support/Convert.h"
#include "model/support/Settings.h"
#include "rcp/Registry.h"

namespace rcpsim {

using namespace inet;

Define_Module(SchemeQueue);

SchemeQueue::~SchemeQueue() {
    cancelEvent(&tickTimer_);
    cancelEvent(&sampleTimer_);
}

void SchemeQueue::initialize(int stage) {
    PacketQueue::initialize(stage);
    if (stage == INITSTAGE_LOCAL) {
        scheme_ = rcp::makeRouterScheme(schemeOf(*this), parametersOf(*this));
        interface_ = getContainingNicModule(this);
        sampleInterval_ = toSimTime(sampleIntervalOf(*this));
    } else if (stage == INITSTAGE_LAST) {
        scheduleTick(scheme_->start(now(), linkState()));
        sampleTimer_.setSchedulingPriority(1);
        scheduleAfter(sampleInterval_, &sampleTimer_);
    }
}

void SchemeQueue::handleMessage(cMessage* message) {
    if (message == &tickTimer_) {
        scheduleTick(scheme_->tick(now(), linkState()));
    } else if (message == &sampleTimer_) {
        scheme_->report([this](const char* name, double value) { cComponent::emit(registerSignal(name), value); });
        scheduleAfter(sampleInterval_, &sampleTimer_);
    } else {
        PacketQueue::handleMessage(message);
    }
}

// INET's own tail drop inserts first and then searches the queue, so refuse before inserting.
void SchemeQueue::pushPacket(Packet* packet, cGate* gate) {
    Enter_Method("pushPacket");
    const rcp::PacketView view = QueuedPacket::of(*packet).view;
    scheme_->arrive(view);
    if (fits(*packet)) {
        backlog_ += view.length;
        PacketQueue::pushPacket(packet, gate);
        return;
    }
    take(packet);
    cNamedObject started("atomicOperationStarted");
    emit(packetPushStartedSignal, packet, &started);
    dropPacket(packet, QUEUE_OVERFLOW);
    cNamedObject ended("atomicOperationEnded");
    emit(packetPushEndedSignal, nullptr, &ended);
}

Packet* SchemeQueue::pullPacket(cGate* gate) {
    Enter_Method("pullPacket");
    Packet* packet = getPacket(0);
    QueuedPacket queued = QueuedPacket::of(*packet);
    backlog_ -= queued.view.length;
    if (scheme_->depart(queued.view)) {
        queued.writeHeader(*packet);
    }
    return PacketQueue::pullPacket(gate);
}

void SchemeQueue::removePacket(Packet* packet) {
    backlog_ -= QueuedPacket::wireLength(*packet);
    PacketQueue::removePacket(packet);
}

void SchemeQueue::removeAllPackets() {
    Enter_Method("removeAllPackets");
    while (!isEmpty()) {
        Packet* packet = getPacket(0);
        removePacket(packet);
        delete packet;
    }
}

bool SchemeQueue::fits(const Packet& packet) const {
    return (packetCapacity < 0 || getNumPackets() < packetCapacity) &&
           (dataCapacity < b(0) || getTotalLength() + packet.getTotalLength() <= dataCapacity);
}

rcp::LinkState SchemeQueue::linkState() const {
    return {rcp::Rate::bitsPerSecond(std::max(interface_->getDatarate(), 0.0)), backlog_};
}

void SchemeQueue::scheduleTick(rcp::Time at) {
    if (at < rcp::never) {
        scheduleAt(toSimTime(at), &tickTimer_);
    }
}

}  // namespace rcpsim
