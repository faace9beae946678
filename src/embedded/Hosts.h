#pragma once

#include "embedded/Group.h"
#include "embedded/Network.h"

namespace embedded {

/// The ends of all flows: what RcpTcp and the applications are in INET.
class Hosts {
public:
    Hosts(Network& network, rcp::FlowMonitor& monitor) : network_(network), monitor_(monitor) {}

    void startFlow(Group& group, const rcp::FlowSpec& spec);
    void stopLongLivedFlows(Group& group, std::size_t keep);
    /// A packet has reached the end of its route.
    void receive(Packet* packet);
    void wake(Flow& flow);

private:
    void answer(Flow& flow, Packet* packet);
    void takeAnswer(Flow& flow, const Packet& packet);
    void sendSyn(Flow& flow);
    void sendDatagram(Flow& flow);
    void sendWhatIsDue(Flow& flow);
    void send(Flow& flow, Packet::Kind kind, rcp::Bytes length, rcp::Sequence sequence);
    void launch(const Flow& flow, Packet* packet, const std::vector<Link*>& route);
    void wakeAt(Flow& flow, rcp::Time time);
    void endFlow(Flow& flow);

    Network& network_;
    rcp::FlowMonitor& monitor_;
    Pool<Flow> flows_;
    std::uint64_t flowsStarted_ = 0;
};

}  // namespace embedded
