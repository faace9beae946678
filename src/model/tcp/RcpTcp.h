#pragma once

#include <inet/transportlayer/tcp/Tcp.h>

#include <optional>

#include "model/tcp/ChecksumHook.h"
#include "model/tcp/ObservedFlow.h"

namespace rcpsim {

/// INET's Tcp with the RCP header beneath it, and with connections that cost nothing once they end.
class RcpTcp : public inet::tcp::Tcp {
public:
    /// What goes around a segment on its way down.
    struct Wrapping {
        std::optional<rcp::Header> header;
        rcp::Time delay{};
    };

    const rcp::SenderScheme& scheme() const { return scheme_; }
    /// The RCP header of the segment being processed, if it had one.
    const std::optional<rcp::Header>& arrivingHeader() const { return arrivingHeader_; }
    /// Applies to the next segment that a connection sends.
    void wrapNext(const Wrapping& wrapping) { wrapping_ = wrapping; }
    ObservedFlow* findFlow(int port, int otherPort) const;

    inet::tcp::TcpConnection* createConnection(int socketId) override;
    void removeConnection(inet::tcp::TcpConnection* connection) override;
    void sendFromConn(omnetpp::cMessage* message, const char* gateName, int gateIndex) override;
    void addSockPair(inet::tcp::TcpConnection* connection, inet::L3Address localAddress, inet::L3Address remoteAddress,
                     int localPort, int remotePort) override;
    inet::ushort getEphemeralPort() override;

protected:
    void initialize(int stage) override;
    void handleUpperCommand(omnetpp::cMessage* message) override;
    void handleLowerPacket(inet::Packet* packet) override;

private:
    omnetpp::cModule* schemeModule();
    void handleIcmpError(const inet::Packet& packet);

    rcp::SenderScheme scheme_;
    const inet::Protocol* rcpProtocol_ = nullptr;
    FlowDirectory* directory_ = nullptr;
    ChecksumHook checksumHook_;
    std::optional<rcp::Header> arrivingHeader_;
    Wrapping wrapping_;
    std::vector<RcpConnection*> idleConnections_;
    int connectionsMade_ = 0;
};

}  // namespace rcpsim
