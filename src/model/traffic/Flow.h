#pragma once

#include <inet/networklayer/common/L3Address.h>
#include <inet/transportlayer/contract/tcp/TcpSocket.h>
#include <inet/transportlayer/contract/udp/UdpSocket.h>

#include <array>
#include <functional>

#include "model/tcp/ObservedFlow.h"
#include "rcp/measure/FlowMonitor.h"

namespace rcpsim {

/// What the flows of one FlowSource share.
struct FlowContext {
    omnetpp::cSimpleModule* source = nullptr;
    rcp::FlowMonitor* monitor = nullptr;
    /// In a Testbed, flows take turns at their hosts, and bring them the protocol: the sender's, and the receiver's.
    bool startsAtHosts = false;
    std::array<std::optional<rcp::SenderScheme>, 2> schemes;
    rcp::Bytes packetLength = 0;
    rcp::Bytes payload = 0;
    std::unique_ptr<rcp::EdgeScheme> edge;
    /// Its receiver has all of a flow.
    std::function<void(const rcp::FlowSpec&)> completed;
    /// Deletes the flow with this port.
    std::function<void(int)> forget;
    rcp::Time datagramGap{};
    /// Gives the flow that is starting its place in the packet trace, or null.
    std::function<std::shared_ptr<TracedFlow>()> traceNext;
};

/// From one host to another.
struct Way {
    /// Takes a datagram.
    void send(inet::Packet* packet, int port) const;

    omnetpp::cSimpleModule* app;
    inet::UdpSocket* datagrams;
    inet::L3Address receiver;
};

/// `length` is on the wire.
inet::Packet* makeDatagram(const char* name, int sourcePort, rcp::Bytes length);

/// One flow of a group, known by the port that it sends from.
class Flow {
public:
    Flow(FlowContext& context, const Way& way, int port, const rcp::FlowRecord& record);
    Flow(const Flow&) = delete;
    Flow& operator=(const Flow&) = delete;
    virtual ~Flow();

    const rcp::FlowRecord& record() const { return record_; }
    /// Ends it at once, wherever it is.
    virtual void stop() {}

protected:
    /// That part of the flow's own delay which comes before its first link.
    rcp::Time delayAtStart() const { return context_.startsAtHosts ? rcp::Time::zero() : record_.spec.delay; }

    FlowContext& context_;
    Way way_;
    int port_;
    rcp::FlowRecord record_;
    std::shared_ptr<Turn> turn_;  // Null in a Chain.
    std::shared_ptr<TracedFlow> traced_;
};

class TcpFlow final : public Flow, public ObservedFlow {
public:
    TcpFlow(FlowContext& context, const Way& way, int port, const rcp::FlowRecord& record);

    void stop() override;
    rcp::Time extraDelay() const override { return delayAtStart(); }
    std::optional<Protocol> protocol(bool isSender) const override;
    Turn* turn() const override { return turn_.get(); }
    TracedFlow* traced() const override { return traced_.get(); }
    void attach(inet::tcp::TcpConnection& connection, bool isSender) override;
    void detach(const inet::tcp::TcpConnection& connection) override;
    void delivered(rcp::Sequence firstByte, rcp::Time queued) override;
    void sent(const rcp::SenderReading& sender, rcp::Sequence sequence) override;
    void timedOut() override;
    bool enter(rcp::Sender::Step& step) override;
    bool leave(rcp::Sequence firstByte) override;
    bool returnAck(bool echoesMark) override;
    void fellBack(rcp::Fallback reason) override;
    bool acknowledged(rcp::Sequence packets) override;

private:
    std::int64_t packetsPerWrite() const;
    void writeMore();

    inet::TcpSocket socket_;
    std::int64_t written_ = 0;  // packets
    inet::tcp::TcpConnection* senderEnd_ = nullptr;
    inet::tcp::TcpConnection* receiverEnd_ = nullptr;
};

class UdpFlow final : public Flow {
public:
    UdpFlow(FlowContext& context, const Way& way, int port, const rcp::FlowRecord& record, rcp::OnOffSchedule schedule);
    ~UdpFlow() override;

    /// Call when its timer, whose context pointer is this flow, goes off.
    void sendNext();
    void delivered(rcp::Time queued);

private:
    rcp::OnOffSchedule schedule_;
    omnetpp::cMessage timer_{"datagram"};
};

}  // namespace rcpsim
