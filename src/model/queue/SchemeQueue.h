#pragma once

#include <inet/networklayer/common/NetworkInterface.h>
#include <inet/queueing/queue/PacketQueue.h>

#include <memory>

#include "rcp/router/RouterScheme.h"

namespace rcpsim {

/// An INET packet queue that runs the router scheme named by its NED type.
class SchemeQueue : public inet::queueing::PacketQueue {
public:
    ~SchemeQueue() override;

    bool canPushSomePacket(omnetpp::cGate* /*gate*/) const override { return true; }
    bool canPushPacket(inet::Packet* /*packet*/, omnetpp::cGate* /*gate*/) const override { return true; }
    void pushPacket(inet::Packet* packet, omnetpp::cGate* gate) override;
    inet::Packet* pullPacket(omnetpp::cGate* gate) override;
    void removePacket(inet::Packet* packet) override;
    void removeAllPackets() override;

protected:
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;

private:
    bool fits(const inet::Packet& packet) const;
    rcp::LinkState linkState() const;
    void scheduleTick(rcp::Time at);

    std::unique_ptr<rcp::RouterScheme> scheme_;
    inet::NetworkInterface* interface_ = nullptr;
    rcp::Bytes backlog_ = 0;
    omnetpp::simtime_t sampleInterval_;
    omnetpp::cMessage tickTimer_{"tick"};
    omnetpp::cMessage sampleTimer_{"sample"};
};

}  // namespace rcpsim
