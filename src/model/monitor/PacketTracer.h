#pragma once

#include <inet/queueing/contract/IPacketQueue.h>

#include <unordered_map>

#include "model/monitor/TracedFlow.h"
#include "rcp/measure/PacketTrace.h"

namespace rcpsim {

/// Follows the packets of traced flows by the network's signals, whatever the types of its queues.
/// PPP takes tags off, so a packet is known by the id that all its copies share.
class PacketTracer : private omnetpp::cListener {
public:
    /// Null if none of the network's groups has flows to trace.
    static std::unique_ptr<PacketTracer> wantedBy(omnetpp::cModule& network, const rcp::Parameters& monitor);
    PacketTracer(omnetpp::cModule& network, const rcp::Parameters& monitor);

    void addLink(omnetpp::cModule& interface);

    rcp::PacketTrace trace;

private:
    friend class TracedFlow;

    struct Link {
        std::string module;
        bool isTraced;
        inet::queueing::IPacketQueue* queue;
    };

    struct Followed {
        std::shared_ptr<TracedFlow> flow;
        rcp::PacketLabel label;
        rcp::PacketView view;        // As it was last seen.
        const Link* link = nullptr;  // The last that it came to.
    };

    using cListener::receiveSignal;
    void receiveSignal(omnetpp::cComponent* source, omnetpp::simsignal_t signal, omnetpp::cObject* object,
                       omnetpp::cObject* details) override;
    const Link* linkAround(omnetpp::cComponent* source) const;
    void noteAt(const Link& link, Followed& followed, const inet::Packet& packet, bool leaves);
    void note(const Followed& followed, rcp::PacketEvent event, std::int64_t queue = -1);

    std::unordered_map<const omnetpp::cComponent*, Link> links_;  // By interface.
    std::unordered_map<omnetpp::msgid_t, Followed> packets_;
};

}  // namespace rcpsim
