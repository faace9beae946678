#include <inet/common/ProtocolTag_m.h>
#include <inet/transportlayer/tcp/flavours/TcpBaseAlg.h>

#include "model/support/Convert.h"
#include "model/support/QueueingDelay.h"
#include "model/tcp/GroupTcp.h"
#include "rcp/base/ArrivedSet.h"

namespace rcpsim {

using namespace inet;
using namespace inet::tcp;

/// INET's own connections and algorithms, watched from outside for a group's results.
class ObservedTcp : public GroupTcp {
public:
    void addSockPair(TcpConnection* connection, L3Address local, L3Address remote, int localPort,
                     int remotePort) override {
        GroupTcp::addSockPair(connection, local, remote, localPort, remotePort);
        if (ObservedFlow* flow = findFlow(localPort, remotePort)) {
            watched_[{localPort, remotePort}].connection = connection;
            flow->attach(*connection, connection->getState()->active);
        }
    }

    // INET also calls this when a connection gives up.
    void removeConnection(TcpConnection* connection) override {
        Enter_Method_Silent();
        if (ObservedFlow* flow = findFlow(connection->getLocalPort(), connection->getRemotePort())) {
            flow->detach(*connection);
        }
        watched_.erase({connection->getLocalPort(), connection->getRemotePort()});
        forgetSocket(connection->getSocketId());
        GroupTcp::removeConnection(connection);
    }

    void sendFromConn(cMessage* message, const char* gateName, int gateIndex) override {
        Enter_Method("sendFromConn");
        take(message);
        rcp::Time delay{};
        if (opp_strcmp(gateName, "ipOut") == 0) {
            const auto& packet = *check_and_cast<Packet*>(message);
            const auto segment = packet.peekAtFront<TcpHeader>();
            if (ObservedFlow* flow = findFlow(segment->getSrcPort(), segment->getDestPort())) {
                delay = flow->extraDelay();
                const auto reading =
                    dataLength(packet, *segment) > 0 ? noteSent(*flow, *segment) : rcp::SenderReading();
                if (TracedFlow* traced = flow->traced()) {
                    traced->sent(packet, reading);
                }
            }
        }
        sendDelayed(message, toSimTime(delay), gateName, gateIndex);
    }

protected:
    void handleLowerPacket(Packet* packet) override {
        if (packet->getTag<PacketProtocolTag>()->getProtocol() != &Protocol::tcp) {
            GroupTcp::handleLowerPacket(packet);
            return;
        }
        const auto segment = packet->peekAtFront<TcpHeader>();
        const rcp::Bytes length = dataLength(*packet, *segment);
        const rcp::Time queued = queueingDelayOf(*packet);
        GroupTcp::handleLowerPacket(packet);
        const auto found = watched_.find({segment->getDestPort(), segment->getSrcPort()});
        ObservedFlow* flow = findFlow(segment->getSrcPort(), segment->getDestPort());
        if (found == watched_.end() || flow == nullptr || found->second.connection->getFsmState() < TCP_S_ESTABLISHED) {
            return;
        }
        if (length > 0) {
            noteData(*flow, found->second, segment->getSequenceNo(), length, queued);
        } else if (found->second.connection->getState()->active) {
            noteAck(*flow, found->second);
        }
    }

private:
    /// Positions count a flow's bytes from 0.
    struct Watched {
        TcpConnection* connection = nullptr;
        rcp::ArrivedSet arrived;
        rcp::Sequence bytes = 0;  // That have arrived, or at the sender that are acknowledged.
        int timeoutsInARow = 0;
    };

    static rcp::Bytes dataLength(const Packet& packet, const TcpHeader& segment) {
        return B(packet.getDataLength() - segment.getHeaderLength()).get();
    }

    /// TCP's numbers wrap, so this takes the position that is nearest to a known one.
    static rcp::Sequence positionOf(std::uint32_t number, std::uint32_t synNumber, rcp::Sequence near) {
        return near + static_cast<std::int32_t>(number - synNumber - 1 - static_cast<std::uint32_t>(near));
    }

    rcp::Bytes payload() const { return par("mss").intValue(); }

    rcp::SenderReading noteSent(ObservedFlow& flow, const TcpHeader& segment) {
        Watched& watched = watched_.at({segment.getSrcPort(), segment.getDestPort()});
        const TcpStateVariables* state = watched.connection->getState();
        rcp::SenderReading reading;
        if (const auto* known = dynamic_cast<const TcpBaseAlgStateVariables*>(state)) {
            reading = {static_cast<double>(known->snd_cwnd) / static_cast<double>(payload()), {}, toTime(known->srtt)};
            if (known->rexmit_count > std::exchange(watched.timeoutsInARow, known->rexmit_count)) {
                flow.timedOut();
            }
        }
        flow.sent(reading, positionOf(segment.getSequenceNo(), state->iss, watched.bytes) / payload());
        return reading;
    }

    // INET may cut a resend differently, so packets are counted by their bytes.
    void noteData(ObservedFlow& flow, Watched& watched, std::uint32_t number, rcp::Bytes length,
                  rcp::Time queued) const {
        const rcp::Sequence begin = positionOf(number, watched.connection->getState()->irs, watched.arrived.next());
        const rcp::Sequence before = watched.bytes / payload();
        watched.arrived.add({begin, begin + length}, [&](rcp::Range part) { watched.bytes += part.size(); });
        for (rcp::Sequence packet = before; packet < watched.bytes / payload(); ++packet) {
            flow.delivered(begin + (packet - before) * payload(), queued);
        }
    }

    void noteAck(ObservedFlow& flow, Watched& watched) {
        TcpConnection* connection = watched.connection;
        watched.bytes = positionOf(connection->getState()->snd_una, connection->getState()->iss, watched.bytes);
        if (flow.acknowledged(watched.bytes / payload())) {
            removeConnection(connection);
        }
    }

    std::map<std::pair<int, int>, Watched> watched_;  // By the local port and the remote one.
};

Define_Module(ObservedTcp);

}  // namespace rcpsim
