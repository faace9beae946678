#pragma once

#include <functional>

#include "rcp/base/Wire.h"

namespace rcp {

/// What a router can see of a packet.
struct PacketView {
    Bytes length = 0;  ///< On the wire, with the link's framing.
    HeaderKind headerKind = HeaderKind::None;
    Header header;
};

/// What a router knows of the link that it feeds.
struct LinkState {
    Rate capacity;
    Bytes backlog = 0;  ///< The waiting packets, at their length on the wire.
};

/// The algorithm in one output queue. The engine keeps the packets and drops those that do not fit.
class RouterScheme {
public:
    /// Takes the name of a vector statistic in the scheme's NED type, and its present value.
    using Gauge = std::function<void(const char* name, double value)>;

    virtual ~RouterScheme() = default;

    /// Called once, before anything else. Returns when to call `tick`, or `never`.
    virtual Time start(Time now, const LinkState& link) = 0;
    /// Returns when to call it again.
    virtual Time tick(Time now, const LinkState& link) = 0;
    /// Called for every packet, also for one that the buffer then refuses.
    virtual void arrive(const PacketView& packet) = 0;
    /// Called as a packet starts onto the link. Returns whether it changed the header.
    virtual bool depart(PacketView& packet) = 0;
    virtual void report(const Gauge& gauge) const = 0;
};

}  // namespace rcp
