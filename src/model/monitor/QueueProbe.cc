#include "model/monitor/QueueProbe.h"

#include <inet/common/Simsignals.h>

#include "model/queue/SchemeQueue.h"
#include "model/support/Convert.h"

namespace rcpsim {

using namespace inet;

QueueProbe::QueueProbe(NetworkInterface& interface, rcp::Time warmup)
    : interface_(interface),
      queueModule_(*interface.getSubmodule("queue")),
      queue_(*check_and_cast<queueing::IPacketQueue*>(&queueModule_)),
      meter_(queueModule_.getParentModule()->getFullPath(), warmup) {
    queueModule_.subscribe(packetPushEndedSignal, this);
    queueModule_.subscribe(packetDroppedSignal, this);
    interface.getSubmodule("ppp")->subscribe(packetSentToLowerSignal, this);
}

// The length is read when a push has ended, by when a packet that found the link idle has left again.
void QueueProbe::receiveSignal(cComponent* /*source*/, simsignal_t signal, cObject* object, cObject* /*details*/) {
    if (signal == packetDroppedSignal) {
        meter_.dropped(now());
        return;
    }
    meter_.queueChanged(now(), queue_.getNumPackets());
    if (signal == packetSentToLowerSignal) {
        const rcp::Bytes length = check_and_cast<Packet*>(object)->getByteLength();
        meter_.transmitting(now(), rcp::Rate::bitsPerSecond(interface_.getDatarate()).timeFor(length));
    } else {
        checkLimits();
    }
}

// Some of INET's queues count on being asked before a push, and an interface does not ask. Others
// insert before they drop, so one packet too many proves nothing.
void QueueProbe::checkLimits() const {
    const bool isOverfull =
        (queue_.getMaxNumPackets() >= 0 && queue_.getNumPackets() > queue_.getMaxNumPackets() + 1) ||
        (queue_.getMaxTotalLength() >= b(0) && queue_.getTotalLength() > queue_.getMaxTotalLength() * std::int64_t{2});
    if (isOverfull && dynamic_cast<SchemeQueue*>(&queueModule_) == nullptr) {
        throw cRuntimeError("%s ignores its buffer size: give it a dropperClass, or set bufferBdps = -1",
                            queueModule_.getFullPath().c_str());
    }
}

}  // namespace rcpsim
