#include "model/tcp/GroupTcp.h"

#include <inet/common/MessageDispatcher.h>
#include <inet/common/ProtocolTag_m.h>
#include <inet/common/socket/SocketTag_m.h>

namespace rcpsim {

using namespace inet;
using namespace inet::tcp;

namespace {

struct DispatcherTable : MessageDispatcher {
    static void forget(cModule* module, int socketId) {
        if (auto* dispatcher = dynamic_cast<MessageDispatcher*>(module)) {
            (dispatcher->*&DispatcherTable::socketIdToGateIndex).erase(socketId);
        }
    }
};

}  // namespace

void GroupTcp::initialize(int stage) {
    Tcp::initialize(stage);
    if (const char* path = par("flowSourceModule"); stage == INITSTAGE_LOCAL && *path != '\0') {
        directory_ = check_and_cast<FlowDirectory*>(getModuleByPath(path));
    }
}

// A flow can be stopped while a command for it is on its way.
void GroupTcp::handleUpperCommand(cMessage* message) {
    const bool opens = message->getKind() == TCP_C_OPEN_ACTIVE || message->getKind() == TCP_C_OPEN_PASSIVE;
    const int socketId = check_and_cast<ITaggedObject*>(message)->getTags().getTag<SocketReq>()->getSocketId();
    if (servesGroups() && !opens && findConnForApp(socketId) == nullptr) {
        delete message;
        return;
    }
    Tcp::handleUpperCommand(message);
}

// A straggler of a finished flow gets no reset.
void GroupTcp::handleLowerPacket(Packet* packet) {
    if (servesGroups() && packet->getTag<PacketProtocolTag>()->getProtocol() == &Protocol::tcp) {
        const auto header = packet->peekAtFront<TcpHeader>();
        const bool isOfGroup = std::min(header->getSrcPort(), header->getDestPort()) == FlowDirectory::sinkPort;
        if (isOfGroup && findFlow(header->getSrcPort(), header->getDestPort()) == nullptr) {
            delete packet;
            return;
        }
    }
    Tcp::handleLowerPacket(packet);
}

void GroupTcp::forgetSocket(int socketId) {
    DispatcherTable::forget(gate("appOut")->getPathEndGate()->getOwnerModule(), socketId);
}

}  // namespace rcpsim
