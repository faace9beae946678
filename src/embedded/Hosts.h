#pragma once

#include "embedded/Group.h"
#include "embedded/Routes.h"
#include "rcp/base/Ring.h"

namespace embedded {

/// The ends of all flows, with their edges: what RcpTcp and the applications are in INET.
class Hosts {
public:
    Hosts(Network& network, Routes& routes, rcp::FlowMonitor& monitor)
        : network_(network), routes_(routes), monitor_(monitor) {}

    void startFlow(Group& group, const rcp::FlowSpec& spec);
    /// Sets a timer for the group's next flow, unless that is still the one that was `planned`.
    void planStart(Group& group, rcp::Time planned = rcp::never);
    void stopLongLivedFlows(Group& group, std::size_t keep);
    std::size_t flowCount() const { return flows_.inUse(); }
    /// A packet has come to the end of a link.
    void passOn(Packet* packet) {
        if (*packet->nextHop != nullptr) {
            network_.forward(packet);
        } else {
            packet->isAnswer() ? takeAnswer(packet) : takeRequest(packet);
        }
    }
    /// One has reached the end of its route: at the receiver,
    void takeRequest(Packet* packet);
    /// or back at the sender.
    void takeAnswer(Packet* packet);
    /// A packet has waited out its flow's own delay.
    void resume(Packet* packet);
    void wake(Flow& flow);
    /// Lets the flows send whose turn has come at a host's link.
    void giveTurns(Link& link);
    void sendDelayedAck(Flow& flow);
    /// Returns when to call it again.
    rcp::Time tickEdge(Group& group);

private:
    /// Whether the timer that is firing is the one that counts, and none left over from the object's last flow.
    bool isCurrent(const Flow& flow, rcp::Time setFor) const {
        return setFor == network_.now && network_.order >= flow.firstTimer;
    }
    std::uint32_t routeFor(Group& group, const rcp::FlowSpec& spec);
    void takeUnusual(Packet* packet);
    void takeData(Flow& flow, const Packet& packet);
    void followCompletion(const Flow& flow);
    void answer(Flow& flow, Packet* packet, Packet::Kind kind);
    void setAckTimer(Flow& flow);
    void tellSender(Flow& flow, Packet& packet);
    void sendSyn(Flow& flow);
    bool waitsForHost(Flow& flow) { return flow.waitingAtHost >= rcp::packetsWaitingAtHost && isHeld(flow); }
    bool isHeld(Flow& flow);
    void planTurn(Link& link);
    void sendDatagram(Flow& flow);
    void sendWhatIsDue(Flow& flow);
    void sendProbe(Flow& flow);
    void sendData(Flow& flow, rcp::Sender::Step& step);
    void send(Flow& flow, Packet::Kind kind, rcp::Bytes length, const rcp::Sender::Step& step = {});
    Packet* make(Flow& flow, Packet::Kind kind, rcp::Bytes length, const rcp::Sender::Step& step);
    void dropAtEdge(Packet* packet);
    void trace(rcp::PacketEvent event, const Packet& packet, std::string_view place = {}) {
        if (packet.flow->isTraced) {
            network_.tracer->note(network_.now, event, place, packet);
        }
    }
    Packet* newPacket(Flow& flow);
    void launch(const Flow& flow, Packet* packet, Link* const* route);
    void wakeAt(Flow& flow, rcp::Time time);
    void delay(Packet* packet);
    void endFlow(Flow& flow);
    void recycle(Flow& flow);

    Network& network_;
    Routes& routes_;
    rcp::FlowMonitor& monitor_;
    Pool<Flow> flows_;
    rcp::Ring<Flow*> draining_;  // They are over, and some of their packets may not be.
    std::uint64_t flowsStarted_ = 0;
};

}  // namespace embedded
