#pragma once

#include <inet/transportlayer/tcp/TcpConnection.h>

#include <optional>

#include "model/monitor/TracedFlow.h"
#include "model/tcp/Turn.h"

namespace rcpsim {

/// What a group needs from the two connections of one flow, and a socket does not tell.
class ObservedFlow {
public:
    struct Protocol {
        const rcp::SenderScheme* scheme;
        rcp::Bytes mss;
    };

    virtual ~ObservedFlow() = default;

    /// That of one end, unless it is its host's. A Testbed's hosts serve many groups.
    virtual std::optional<Protocol> protocol(bool isSender) const = 0;
    /// Null if it need not take turns.
    virtual Turn* turn() const = 0;
    /// Null if it is not in the packet trace.
    virtual TracedFlow* traced() const = 0;
    /// Added to every packet that either end sends.
    virtual rcp::Time extraDelay() const = 0;
    virtual void attach(inet::tcp::TcpConnection& connection, bool isSender) = 0;
    /// The connection is going, though the flow is not over.
    virtual void detach(const inet::tcp::TcpConnection& connection) = 0;
    /// A data segment reached the receiver for the first time, after so long in queues.
    virtual void delivered(rcp::Sequence firstByte, rcp::Time queued) = 0;
    virtual void sent(const rcp::SenderReading& sender, rcp::Sequence sequence) = 0;
    virtual void timedOut() = 0;
    /// These three pass a packet through the group's edge, if it has one. See rcp::EdgeScheme.
    virtual bool enter(rcp::Sender::Step& step) = 0;
    virtual bool leave(rcp::Sequence firstByte) = 0;
    virtual bool returnAck(bool echoesMark) = 0;
    virtual void fellBack(rcp::Fallback reason) = 0;
    /// Returns whether the flow is over. If so this object is gone, and the sender's connection must go too.
    virtual bool acknowledged(rcp::Sequence packets) = 0;
};

class FlowDirectory {
public:
    /// Where flows go to, and the ports that they come from.
    static constexpr int sinkPort = 1000;
    static constexpr int firstPort = 1024;
    static constexpr int lastPort = 65535;

    virtual ~FlowDirectory() = default;

    /// The flow between two ports, in either order, or null if it is over.
    virtual ObservedFlow* findFlow(int port, int otherPort) = 0;
    virtual void datagramArrived(int sourcePort, int destinationPort, rcp::Time queued) = 0;
};

}  // namespace rcpsim
