#pragma once

#include "rcp/base/Prefetch.h"
#include "rcp/measure/PacketRows.h"

namespace embedded {

struct Flow;
class Link;

/// A packet. The receiver turns it into its own answer, so one object makes the whole round trip.
struct alignas(rcp::cacheLine) Packet {
    using Kind = rcp::PacketKind;
    /// All but SACK blocks.
    static constexpr std::size_t bytesInUse = 2 * rcp::cacheLine;

    bool takesTurns() const { return kind == Kind::Data || kind == Kind::Datagram; }
    bool isAnswer() const { return kind == Kind::Ack || kind == Kind::SynAck; }
    [[gnu::always_inline]] void prefetch() const { rcp::prefetch(this, bytesInUse); }

    Link* const* nextHop = nullptr;  ///< Into a route, which ends with a null.
    Flow* flow = nullptr;
    Kind kind = Kind::Data;
    bool isLost = false;  ///< On the wire, so it is thrown away at the far end.
    bool windowWasReduced = false;
    bool owesDelay = false;  ///< Its flow's own delay is still to come, at the end of the route.
    bool hasTracedMark = false;
    rcp::Time queued{};  ///< So far, on the links that are not bare.
    rcp::PacketView view;
    rcp::Ack ack;  ///< A data packet or an edge's probe keeps its number in `ack.next`.
};

static_assert(offsetof(Packet, ack) + offsetof(rcp::Ack, blocks) <= Packet::bytesInUse);

}  // namespace embedded
