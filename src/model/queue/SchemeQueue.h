#pragma once

#include <inet/networklayer/common/NetworkInterface.h>
#include <inet/queueing/queue/PacketQueue.h>

#include <map>

#include "model/support/InetVersion.h"
#include "rcp/router/OutputQueue.h"
#include "rcp/traffic/TracePlayer.h"

namespace rcpsim {

/// An INET packet queue that runs the router scheme named by its NED type. INET's own container
/// holds the packets, so that they can be inspected; an rcp::OutputQueue decides what becomes of them.
class SchemeQueue : public inet::queueing::PacketQueue {
public:
    static const omnetpp::simsignal_t packetOfferedSignal;

    ~SchemeQueue() override;

    bool canPushSomePacket(QueueGate* /*gate*/) const override { return true; }
    bool canPushPacket(inet::Packet* /*packet*/, QueueGate* /*gate*/) const override { return true; }
    void pushPacket(inet::Packet* packet, QueueGate* gate) override;
    inet::Packet* canPullPacket(QueueGate* gate) const override;
    inet::Packet* pullPacket(QueueGate* gate) override;
    void removePacket(inet::Packet* packet) override;
    void removeAllPackets() override;

protected:
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;
    void handleParameterChange(const char* name) override;
    bool isOverloaded() const override { return false; }

private:
    rcp::RouterScheme& scheme() const { return *buffer_.scheme(); }
    void dropWaiting(inet::Packet* packet);
    void updateCapacity();
    const rcp::LinkState& linkState();
    void scheduleTick(rcp::Time at);
    void report(const char* name, double value);

    // Asking which packet is next settles it, since the answer must hold until the packet is pulled.
    mutable rcp::OutputQueue<inet::Packet*> buffer_;
    mutable rcp::OutputQueue<inet::Packet*>::Taken next_;
    rcp::Parameters accepted_;  // By the scheme.
    inet::NetworkInterface* interface_ = nullptr;
    std::optional<rcp::TracePlayer> trace_;  // Only asked for the capacity.
    omnetpp::simtime_t sampleInterval_;
    std::map<std::string, double> lastReport_;  // For the inspector.
    omnetpp::cMessage tickTimer_{"tick"};
    omnetpp::cMessage sampleTimer_{"sample"};
};

}  // namespace rcpsim
