#include "model/queue/SchemeQueue.h"

#include <inet/common/ModuleAccess.h>
#include <inet/common/Simsignals.h>

#include "model/queue/QueuedPacket.h"
#include "model/support/Convert.h"
#include "model/support/LiveWatch.h"
#include "model/support/Schemes.h"
#include "model/support/Settings.h"
#include "model/support/Traces.h"

namespace rcpsim {

using namespace inet;

Define_Module(SchemeQueue);

const simsignal_t SchemeQueue::packetOfferedSignal = registerSignal("packetOffered");

SchemeQueue::~SchemeQueue() {
    cancelEvent(&tickTimer_);
    cancelEvent(&sampleTimer_);
}

void SchemeQueue::initialize(int stage) {
    PacketQueue::initialize(stage);
    if (stage == INITSTAGE_LOCAL) {
        const rcp::Parameters parameters = parametersOf(*this);
        const rcp::Random random(seedSet(), rcp::Stream::Router, getFullPath());
        buffer_ = rcp::OutputQueue<Packet*>(schemes().makeRouter(schemeOf(*this), parameters, random));
        if (const cModule* node = findContainingNode(this); node != nullptr && isHost(*node)) {
            buffer_.keepAll();
        }
        buffer_.setLimits(parameters);
        accepted_ = parameters;
        // OMNeT++ overlooks the @mutable that our NED type adds to these inherited parameters.
        for (const char* name : {"packetCapacity", "dataCapacity"}) {
            par(name).copyIfShared()->setIsMutable(true);
        }
        interface_ = getContainingNicModule(this);
        sampleInterval_ = toSimTime(sampleIntervalOf(*this));
    } else if (stage == INITSTAGE_LAST) {
        updateCapacity();
        trace_ = tracePlayerOf(*interface_);
        if (trace_) {
            buffer_.setCapacity(trace_->firstCapacity());
        }
        scheduleTick(scheme().start(now(), buffer_.state()));
        sampleTimer_.setSchedulingPriority(1);
        if (recordsVectors(*interface_)) {
            scheduleAfter(sampleInterval_, &sampleTimer_);
        }
    }
}

void SchemeQueue::handleMessage(cMessage* message) {
    if (message == &tickTimer_) {
        updateCapacity();
        scheduleTick(buffer_.tick(now()));
    } else if (message == &sampleTimer_) {
        scheme().report(now(), linkState(), [this](const char* name, double value) { report(name, value); });
        scheduleAfter(sampleInterval_, &sampleTimer_);
    } else {
        PacketQueue::handleMessage(message);
    }
}

// INET's own tail drop inserts first and then searches the queue, so refuse before inserting.
void SchemeQueue::pushPacket(Packet* packet, QueueGate* gate) {
    Enter_Method("pushPacket");
    emit(packetOfferedSignal, packet);
    QueuedPacket queued = QueuedPacket::of(*packet, scheme().tellsFlowsApart());
    updateCapacity();
    const bool isTaken = buffer_.offer(now(), packet, queued.view, packet->getByteLength());
    while (const auto victim = buffer_.takeVictim()) {
        dropWaiting(*victim);
    }
    if (isTaken) {
        queued.writeEcn(*packet);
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

Packet* SchemeQueue::canPullPacket(QueueGate* /*gate*/) const {
    if (next_.handle == nullptr && !isEmpty()) {
        next_ = buffer_.take(now());
    }
    return next_.handle;
}

Packet* SchemeQueue::pullPacket(QueueGate* gate) {
    Enter_Method("pullPacket");
    updateCapacity();
    for (;;) {
        Packet* packet = canPullPacket(gate);
        QueuedPacket queued = QueuedPacket::of(*packet, scheme().tellsFlowsApart());
        const rcp::Departure departure = buffer_.depart(now(), std::exchange(next_, {}).arrival, queued.view);
        if (departure == rcp::Departure::Dropped) {
            dropWaiting(packet);
            continue;
        }
        if (packet != queue.front()) {
            queue.remove(packet);
            queue.insertBefore(queue.front(), packet);
        }
        PacketQueue::pullPacket(gate);
        queued.writeEcn(*packet);
        if (departure == rcp::Departure::NewHeader) {
            queued.writeHeader(*packet);
        }
        return packet;
    }
}

void SchemeQueue::dropWaiting(Packet* packet) {
    queue.remove(packet);
    dropPacket(packet, CONGESTION);
}

void SchemeQueue::removePacket(Packet* packet) {
    if (next_.handle == packet) {
        next_ = {};
    }
    buffer_.remove(packet);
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

void SchemeQueue::handleParameterChange(const char* name) {
    const rcp::Parameters parameters = parametersOf(*this);
    try {
        scheme().reconfigure(parameters);
    } catch (const rcp::InputError&) {
        // Qtenv shows the error and goes on. A text that was refused must not stay, and spoil the next change too.
        if (name != nullptr && par(name).getType() == cPar::STRING && parameters.text(name) != accepted_.text(name)) {
            par(name).setStringValue(accepted_.text(name));
        }
        throw;
    }
    accepted_ = parameters;
    packetCapacity = par("packetCapacity");
    dataCapacity = b(par("dataCapacity"));
    buffer_.setLimits(parameters);
}

void SchemeQueue::updateCapacity() {
    buffer_.setCapacity(trace_ ? trace_->capacityAt(now())
                               : rcp::Rate::bitsPerSecond(std::max(interface_->getDatarate(), 0.0)));
}

const rcp::LinkState& SchemeQueue::linkState() {
    updateCapacity();
    return buffer_.state();
}

void SchemeQueue::report(const char* name, double value) {
    cComponent::emit(registerSignal(name), value);
    if (hasGUI() && lastReport_.insert_or_assign(name, value).second) {
        LiveWatch::add(name, [&latest = lastReport_.at(name)] { return opp_stringf("%g", latest); });
    }
}

void SchemeQueue::scheduleTick(rcp::Time at) {
    if (at < rcp::never) {
        scheduleAt(toSimTime(at), &tickTimer_);
    }
}

}  // namespace rcpsim
