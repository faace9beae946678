#include "model/chain/QueueProbe.h"

#include <inet/common/Simsignals.h>

#include "model/queue/QueuedPacket.h"
#include "model/support/Convert.h"

namespace rcpsim {

using namespace inet;

QueueProbe::QueueProbe(NetworkInterface& interface, rcp::Time warmup)
    : interface_(interface),
      queueModule_(*interface.getSubmodule("queue")),
      queue_(*check_and_cast<queueing::IPacketQueue*>(&queueModule_)),
      meter_(queueModule_.getParentModule()->getFullPath(), warmup) {
    for (const simsignal_t signal :
         {packetPushStartedSignal, packetPushEndedSignal, packetPulledSignal, packetDroppedSignal}) {
        queueModule_.subscribe(signal, this);
    }
}

// The length is read when a push has ended, by when a packet that found the link idle has left again.
void QueueProbe::receiveSignal(cComponent* source, simsignal_t signal, cObject* object, cObject* /*details*/) {
    if (signal == packetDroppedSignal) {
        meter_.dropped(now());
    } else if (source != &queueModule_) {
        // The parts of a compound queue pass the same packet among themselves.
    } else if (signal == packetPushStartedSignal) {
        meter_.arrived(now());
    } else {
        meter_.queueChanged(now(), queue_.getNumPackets());
        if (signal == packetPulledSignal) {
            const rcp::Bytes length = QueuedPacket::wireLength(*check_and_cast<Packet*>(object));
            meter_.transmitting(now(), rcp::Rate::bitsPerSecond(interface_.getDatarate()).timeFor(length));
        }
    }
}

}  // namespace rcpsim
