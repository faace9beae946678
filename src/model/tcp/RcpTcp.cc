#include "model/tcp/RcpTcp.h"

#include <inet/common/IProtocolRegistrationListener.h>
#include <inet/common/MessageDispatcher.h>
#include <inet/common/ProtocolTag_m.h>
#include <inet/common/socket/SocketTag_m.h>
#include <inet/networklayer/ipv4/IcmpHeader_m.h>
#include <inet/networklayer/ipv4/Ipv4Header_m.h>

#include "model/header/RcpProtocol.h"
#include "model/support/Convert.h"
#include "model/support/Settings.h"
#include "model/tcp/RcpConnection.h"
#include "rcp/Registry.h"

namespace rcpsim {

using namespace inet;
using namespace inet::tcp;

Define_Module(RcpTcp);

namespace {

constexpr int portCount = 65536;

/// INET's dispatcher has no way to forget a socket, so its table would grow with every flow.
struct DispatcherTable : MessageDispatcher {
    static void forget(cModule* module, int socketId) {
        if (auto* dispatcher = dynamic_cast<MessageDispatcher*>(module)) {
            (dispatcher->*&DispatcherTable::socketIdToGateIndex).erase(socketId);
        }
    }
};

}  // namespace

void RcpTcp::initialize(int stage) {
    Tcp::initialize(stage);
    if (stage == INITSTAGE_LOCAL) {
        const cModule* scheme = schemeModule();
        scheme_ = rcp::makeSenderScheme(schemeOf(*scheme), parametersOf(*scheme), parametersOf(*this));
        rcpProtocol_ = &rcpProtocol();
        if (const char* path = par("flowSourceModule"); *path != '\0') {
            directory_ = check_and_cast<FlowDirectory*>(getModuleByPath(path));
        } else if (scheme_.isDatagram) {
            throw cRuntimeError("The protocol '%s' is not TCP; use one of INET's UDP applications",
                                schemeOf(*scheme).c_str());
        }
    } else if (stage == INITSTAGE_TRANSPORT_LAYER) {
        registerProtocol(*rcpProtocol_, gate("ipOut"), gate("ipIn"));
        if (crcMode == CRC_COMPUTED) {
            check_and_cast<INetfilter*>(getModuleByPath("^.ipv4.ip"))->registerHook(0, &checksumHook_);
        }
    }
}

cModule* RcpTcp::schemeModule() {
    if (const char* path = par("schemeModule"); *path != '\0') {
        return getModuleByPath(path);
    }
    const std::string wanted = senderType(par("protocol").stdstringValue());
    const cRegistrationList& types = *omnetpp::internal::componentTypes.getInstance();
    for (int i = 0; i < types.size(); ++i) {
        auto* type = dynamic_cast<cModuleType*>(types.get(i));
        if (type != nullptr && wanted == type->getName()) {
            return type->createScheduleInit("scheme", this);
        }
    }
    throw cRuntimeError("There is no protocol '%s': no NED type is named %s", par("protocol").stringValue(),
                        wanted.c_str());
}

ObservedFlow* RcpTcp::findFlow(int port, int otherPort) const {
    return directory_ == nullptr ? nullptr : directory_->findFlow(port, otherPort);
}

// Connections are reused: a new module scans its siblings, and its id is never given back.
TcpConnection* RcpTcp::createConnection(int socketId) {
    Enter_Method_Silent();
    if (idleConnections_.empty()) {
        const std::string name = "conn-" + std::to_string(connectionsMade_++);
        cModule* module = cModuleType::get("rcpsim.RcpConnection")->createScheduleInit(name.c_str(), this);
        idleConnections_.push_back(check_and_cast<RcpConnection*>(module));
    }
    RcpConnection* connection = idleConnections_.back();
    idleConnections_.pop_back();
    connection->initConnection(this, socketId);
    return connection;
}

void RcpTcp::removeConnection(TcpConnection* connection) {
    Enter_Method_Silent();
    tcpAppConnMap.erase(connection->socketId);
    tcpConnMap.erase({connection->localAddr, connection->remoteAddr, connection->localPort, connection->remotePort});
    if (const auto port = usedEphemeralPorts.find(connection->localPort); port != usedEphemeralPorts.end()) {
        usedEphemeralPorts.erase(port);
    }
    DispatcherTable::forget(gate("appOut")->getPathEndGate()->getOwnerModule(), connection->socketId);
    emit(tcpConnectionRemovedSignal, connection);

    auto* ours = check_and_cast<RcpConnection*>(connection);
    ours->recycle();
    idleConnections_.push_back(ours);
}

// INET stops at port 4999, which with TIME-WAIT allows a host only 16 new connections a second.
ushort RcpTcp::getEphemeralPort() {
    for (int tried = EPHEMERAL_PORTRANGE_START; tried < portCount; ++tried) {
        lastEphemeralPort = lastEphemeralPort + 1 == portCount ? EPHEMERAL_PORTRANGE_START : lastEphemeralPort + 1;
        if (usedEphemeralPorts.count(lastEphemeralPort) == 0) {
            return lastEphemeralPort;
        }
    }
    throw cRuntimeError("All ports of this host are in use; a shorter msl frees them sooner");
}

void RcpTcp::addSockPair(TcpConnection* connection, L3Address localAddress, L3Address remoteAddress, int localPort,
                         int remotePort) {
    Tcp::addSockPair(connection, localAddress, remoteAddress, localPort, remotePort);
    if (localPort >= EPHEMERAL_PORTRANGE_END) {
        usedEphemeralPorts.insert(static_cast<ushort>(localPort));
    }
}

// A Chain's flow can be stopped while a command for it is on its way.
void RcpTcp::handleUpperCommand(cMessage* message) {
    const bool opens = message->getKind() == TCP_C_OPEN_ACTIVE || message->getKind() == TCP_C_OPEN_PASSIVE;
    const int socketId = check_and_cast<ITaggedObject*>(message)->getTags().getTag<SocketReq>()->getSocketId();
    if (directory_ != nullptr && !opens && findConnForApp(socketId) == nullptr) {
        delete message;
        return;
    }
    Tcp::handleUpperCommand(message);
}

void RcpTcp::handleLowerPacket(Packet* packet) {
    arrivingHeader_.reset();
    if (packet->getTag<PacketProtocolTag>()->getProtocol() == rcpProtocol_) {
        arrivingHeader_ = fieldsOf(*packet->popAtFront<RcpHeader>());
        packet->getTagForUpdate<PacketProtocolTag>()->setProtocol(&Protocol::tcp);
    }
    if (directory_ != nullptr && packet->getTag<PacketProtocolTag>()->getProtocol() == &Protocol::tcp) {
        // A straggler of a Chain's finished flow gets no reset.
        const auto header = packet->peekAtFront<TcpHeader>();
        if (findFlow(header->getSrcPort(), header->getDestPort()) == nullptr) {
            delete packet;
            return;
        }
    }
    if (packet->getTag<PacketProtocolTag>()->getProtocol() == &Protocol::icmpv4) {
        handleIcmpError(*packet);
    }
    Tcp::handleLowerPacket(packet);
}

// A host without RCP refuses the protocol. Its error quotes too little to tell the ports, but it
// holds for every connection to that host.
void RcpTcp::handleIcmpError(const Packet& packet) {
    const auto icmp = packet.peekAtFront<IcmpHeader>();
    if (icmp->getType() != ICMP_DESTINATION_UNREACHABLE || icmp->getCode() != ICMP_DU_PROTOCOL_UNREACHABLE) {
        return;
    }
    const L3Address refusing = packet.peekDataAt<Ipv4Header>(icmp->getChunkLength())->getDestAddress();
    for (const auto& [socketId, connection] : tcpAppConnMap) {
        if (connection->remoteAddr == refusing) {
            static_cast<RcpConnection*>(connection)->retryAsPlainTcp();
        }
    }
}

void RcpTcp::sendFromConn(cMessage* message, const char* gateName, int gateIndex) {
    Enter_Method("sendFromConn");
    take(message);
    const Wrapping wrapping = std::exchange(wrapping_, {});
    if (wrapping.header) {
        auto* packet = check_and_cast<Packet*>(message);
        const auto chunk = makeShared<RcpHeader>();
        setFields(*chunk, *wrapping.header);
        packet->insertAtFront(chunk);
        packet->getTagForUpdate<PacketProtocolTag>()->setProtocol(rcpProtocol_);
    }
    sendDelayed(message, toSimTime(wrapping.delay), gateName, gateIndex);
}

}  // namespace rcpsim
