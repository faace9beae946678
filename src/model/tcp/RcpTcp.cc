#include "model/tcp/RcpTcp.h"

#include <inet/common/IProtocolRegistrationListener.h>
#include <inet/common/ProtocolGroup.h>
#include <inet/common/ProtocolTag_m.h>
#include <inet/networklayer/common/EcnTag_m.h>
#include <inet/networklayer/ipv4/IcmpHeader_m.h>
#include <inet/networklayer/ipv4/Ipv4Header_m.h>

#include "model/header/Codepoints.h"
#include "model/header/Protocols.h"
#include "model/support/Convert.h"
#include "model/support/InetVersion.h"
#include "model/support/Schemes.h"
#include "model/support/Settings.h"
#include "model/tcp/RcpConnection.h"

namespace rcpsim {

using namespace inet;
using namespace inet::tcp;

Define_Module(RcpTcp);

namespace {

constexpr int portCount = 65536;

}  // namespace

void RcpTcp::initialize(int stage) {
    GroupTcp::initialize(stage);
    if (stage == INITSTAGE_LOCAL) {
        const cModule* scheme = schemeModule();
        if (scheme->getProperties()->get("inetOnly") != nullptr) {
            throw cRuntimeError("The protocol 'inet' is INET's own TCP; use the module type Tcp for it");
        }
        scheme_ = schemes().makeSender(
            schemeOf(*scheme),
            {parametersOf(*scheme), parametersOf(*this), {seedSet(), rcp::Stream::Sender, scheme->getFullPath()}});
        if (scheme_.isDatagram() && !servesGroups()) {
            throw cRuntimeError("The protocol '%s' is not TCP; use one of INET's UDP applications",
                                schemeOf(*scheme).c_str());
        }
    } else if (stage == INITSTAGE_TRANSPORT_LAYER) {
        registerProtocol(rcpProtocol(), gate("ipOut"), gate("ipIn"));
        registerProtocol(congestionProtocol(), gate("ipOut"), gate("ipIn"));
        if (par(checksumModeParameter).stdstringValue() == "computed") {
            check_and_cast<INetfilter*>(getModuleByPath("^.ipv4.ip"))->registerHook(0, &checksumHook_);
        }
    }
}

cModule* RcpTcp::schemeModule() {
    if (const char* path = par("schemeModule"); *path != '\0') {
        return getModuleByPath(path);
    }
    return findSenderType(par("protocol").stdstringValue()).createScheduleInit("scheme", this);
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
    tcpAppConnMap.erase(connection->getSocketId());
    tcpConnMap.erase({connection->getLocalAddress(), connection->getRemoteAddress(), connection->getLocalPort(),
                      connection->getRemotePort()});
    if (const auto port = usedEphemeralPorts.find(connection->getLocalPort()); port != usedEphemeralPorts.end()) {
        usedEphemeralPorts.erase(port);
    }
    forgetSocket(connection->getSocketId());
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

void RcpTcp::handleLowerPacket(Packet* packet) {
    arrivingHeader_ = {};
    const Protocol* protocol = packet->getTag<PacketProtocolTag>()->getProtocol();
    if (protocol == &Protocol::icmpv4) {
        handleIcmpError(*packet);
    } else if (const int number = ProtocolGroup::getIpProtocolGroup()->findProtocolNumber(protocol);
               announcesHeader(number)) {
        arrivingHeader_ = peekHeader(*packet, b(0), number);
        packet->popAtFront(B(rcp::wire::lengthOf(arrivingHeader_)));
        packet->getTagForUpdate<PacketProtocolTag>()->setProtocol(&Protocol::tcp);
    }
    GroupTcp::handleLowerPacket(packet);
}

// A host without these headers refuses the protocol. Its error quotes too little to tell the ports, but it
// holds for every connection to that host.
void RcpTcp::handleIcmpError(const Packet& packet) {
    const auto icmp = packet.peekAtFront<IcmpHeader>();
    if (icmp->getType() != ICMP_DESTINATION_UNREACHABLE || icmp->getCode() != ICMP_DU_PROTOCOL_UNREACHABLE) {
        return;
    }
    const L3Address refusing = packet.peekDataAt<Ipv4Header>(icmp->getChunkLength())->getDestAddress();
    for (const auto& [socketId, connection] : tcpAppConnMap) {
        if (connection->getRemoteAddress() == refusing) {
            static_cast<RcpConnection*>(connection)->retryAsPlainTcp();
        }
    }
}

void RcpTcp::sendFromConn(cMessage* message, const char* gateName, int gateIndex) {
    Enter_Method("sendFromConn");
    take(message);
    const Wrapping wrapping = std::exchange(wrapping_, {});
    if (const auto ecn = check_and_cast<ITaggedObject*>(message)->getTags().findTagForUpdate<EcnReq>()) {
        ecn->setExplicitCongestionNotification(codepointOf(wrapping.ecn, wrapping.usesEct1));
    }
    if (const rcp::HeaderFormat* format = wrapping.header.format()) {
        auto* packet = check_and_cast<Packet*>(message);
        packet->insertAtFront(chunkOf(wrapping.header));
        packet->getTagForUpdate<PacketProtocolTag>()->setProtocol(&protocolOf(*format));
    }
    if (wrapping.traced != nullptr) {
        wrapping.traced->sent(*check_and_cast<Packet*>(message), wrapping.sender, wrapping.isDropped);
    }
    if (wrapping.isDropped) {
        delete message;
    } else {
        sendDelayed(message, toSimTime(wrapping.delay), gateName, gateIndex);
    }
}

}  // namespace rcpsim
