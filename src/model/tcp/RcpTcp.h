#pragma once

#include "model/tcp/ChecksumHook.h"
#include "model/tcp/GroupTcp.h"

namespace rcpsim {

class RcpConnection;

/// INET's Tcp with a congestion header beneath it, and with connections that cost nothing once they end.
class RcpTcp : public GroupTcp {
public:
    /// What goes around a segment on its way down.
    struct Wrapping {
        rcp::Header header;
        rcp::Time delay{};
        rcp::Ecn ecn = rcp::Ecn::NotCapable;
        bool usesEct1 = false;
        bool isDropped = false;  ///< By the edge.
        TracedFlow* traced = nullptr;
        rcp::SenderReading sender;  ///< Only for that.
    };

    const rcp::SenderScheme& scheme() const { return scheme_; }
    /// That of the segment being processed.
    const rcp::Header& arrivingHeader() const { return arrivingHeader_; }
    /// Applies to the next segment that a connection sends.
    void wrapNext(const Wrapping& wrapping) { wrapping_ = wrapping; }

    inet::tcp::TcpConnection* createConnection(int socketId) override;
    void removeConnection(inet::tcp::TcpConnection* connection) override;
    void sendFromConn(omnetpp::cMessage* message, const char* gateName, int gateIndex) override;
    void addSockPair(inet::tcp::TcpConnection* connection, inet::L3Address localAddress, inet::L3Address remoteAddress,
                     int localPort, int remotePort) override;
    inet::ushort getEphemeralPort() override;

protected:
    void initialize(int stage) override;
    void handleLowerPacket(inet::Packet* packet) override;

private:
    omnetpp::cModule* schemeModule();
    void handleIcmpError(const inet::Packet& packet);

    rcp::SenderScheme scheme_;
    ChecksumHook checksumHook_;
    rcp::Header arrivingHeader_;
    Wrapping wrapping_;
    std::vector<RcpConnection*> idleConnections_;
    int connectionsMade_ = 0;
};

}  // namespace rcpsim
