#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "rcp/base/Parameters.h"
#include "rcp/base/Wire.h"
#include "rcp/header/HeaderFormat.h"

namespace rcp {

/// What a router can see of a packet.
struct PacketView {
    Bytes length = 0;  ///< On the wire, with the link's framing.
    Header header;
    std::uint64_t flow = 0;  ///< Stands for its addresses and ports; set only if the scheme asks for that.
    Ecn ecn = Ecn::NotCapable;
    bool isExpedited = false;  ///< Its DSCP is Expedited Forwarding.
    bool usesEct1 = false;     ///< Which codepoint `Ecn::Capable` stands for.
    bool opensFlow = false;    ///< It is a SYN with a congestion header, and no SYN-ACK.
    Time waited{};             ///< In this queue. It is set as the packet leaves.

    /// A mark hides the codepoint.
    bool isEct1() const { return ecn == Ecn::Capable && usesEct1; }

    /// For `depart`. The packet grows by the hop's bytes. Returns false if there is no room for them.
    template <typename Hop>
    bool addHop(const Hop& hop) {
        const Bytes more = header.format()->hopLength();
        if (wire::lengthOf(header) + more > HeaderFormat::longest || length + more > wire::longestIpPacket) {
            return false;
        }
        header.setHop(header.hopCount(), hop);
        length += more;
        return true;
    }
};

/// A scheme can sort packets into this many classes.
constexpr std::size_t classCount = 2;
template <typename T>
using PerClass = std::array<T, classCount>;

/// One of the queues of a scheme with a `queueCount`. Lengths are those on the wire.
struct QueueState {
    Bytes backlog = 0;
    std::int64_t packets = 0;
    Bytes headLength = 0;      ///< Zero if it is empty.
    Time headArrival = never;  ///< Likewise `never`.
};

/// What a router knows of the link that it feeds.
struct LinkState {
    Rate capacity;
    PerClass<Bytes> backlog{};  ///< The waiting packets, at their length on the wire.
    PerClass<std::int64_t> packets{};
    /// As many as the scheme's `queueCount`. All their packets count in the first class.
    std::vector<QueueState> queues{};
};

/// The algorithm in one output queue. An OutputQueue keeps the packets and drops those that do not fit.
class RouterScheme {
public:
    /// Takes the name of a vector statistic in the scheme's NED type, and its present value.
    using Gauge = std::function<void(const char* name, double value)>;
    static constexpr std::size_t drop = std::numeric_limits<std::size_t>::max();

    virtual ~RouterScheme() = default;

    virtual bool tellsFlowsApart() const { return false; }
    /// Whether each class has a queue and a buffer of its own, to be served by `nextClass`.
    virtual bool separatesClasses() const { return false; }
    /// In place of classes, a scheme can have up to 65,536 queues that share the buffer, and are served by `nextQueue`.
    virtual std::size_t queueCount() const { return 0; }

    /// Called once, before anything else. Returns when to call `tick`, or `never`.
    virtual Time start(Time now, const LinkState& link) = 0;
    /// Returns when to call it again.
    virtual Time tick(Time now, const LinkState& link) = 0;
    /// Called for every packet, also for one that the buffer then refuses. Returns its class or queue, or
    /// `drop`. It may change the packet's `ecn`.
    virtual std::size_t arrive(Time now, PacketView& packet, const LinkState& link) = 0;
    /// With a `queueCount`, asked while an arrival does not fit: the queue that is to lose its first packet instead.
    virtual std::optional<std::size_t> makeRoom(Time /*now*/, const LinkState& /*link*/) { return std::nullopt; }
    /// The buffer has refused the packet that `arrive` last let in.
    virtual void overflowed(Time /*now*/) {}
    /// Asked after each drop: the position of a waiting packet that is to go too, in the first class's queue.
    virtual std::optional<std::size_t> takeVictim() { return std::nullopt; }
    /// Takes the length of each class's first packet, or 0 if it has none. At least one has.
    virtual std::size_t nextClass(const PerClass<Bytes>& /*heads*/) { return 0; }
    /// Returns one that has a packet. At least one has.
    virtual std::size_t nextQueue(Time /*now*/, const LinkState& /*link*/) { return 0; }
    /// Asked before `depart`, but not of the last packet that waits: a link that has asked for one must get one.
    virtual bool dropsOnLeaving(Time /*now*/, const PacketView& /*packet*/, const LinkState& /*link*/) { return false; }
    /// Called as a packet starts onto the link, and is out of the backlog. It may change the packet's `ecn` and
    /// its header. Returns whether it changed the header.
    virtual bool depart(Time now, PacketView& packet, const LinkState& link) = 0;
    /// One of the NED type's mutable parameters has changed.
    virtual void reconfigure(const Parameters& parameters) = 0;
    virtual void report(Time now, const LinkState& link, const Gauge& gauge) = 0;
};

}  // namespace rcp
