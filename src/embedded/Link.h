#pragma once

#include <memory>

#include "embedded/Fold.h"
#include "embedded/Packet.h"
#include "embedded/Pool.h"
#include "embedded/Scenario.h"
#include "embedded/Tracer.h"
#include "embedded/Turns.h"
#include "embedded/Wire.h"
#include "rcp/base/Random.h"
#include "rcp/base/RateChange.h"
#include "rcp/measure/LinkMeter.h"
#include "rcp/registry/Registry.h"
#include "rcp/router/OutputQueue.h"

namespace embedded {

/// Ends a packet's life.
inline void discard(Packet* packet, Pool<Packet>& pool) {
    --packet->flow->packets;
    pool.give(packet);
}

/// One direction of a link, with the queue that feeds it.
///
/// A link costs at most one event per packet: its arrival at the far end. The starts of transmissions need
/// none, because each method first catches up on those that are past, at their own exact times.
/// A link with a trace is different: it always counts as busy, and sends only when `useChance` is called.
class alignas(rcp::cacheLine) Link {
public:
    /// The scenario's link at `index`. What it drops goes back to the pool.
    Link(const Scenario& scenario, std::size_t index, const rcp::Registry& registry, Pool<Packet>& pool,
         rcp::DeliveryTraces& traces);

    std::size_t index() const { return index_; }
    rcp::Rate capacity() const { return queue_.state().capacity; }
    /// The packets that have not begun to be sent.
    std::int64_t waiting(rcp::Time now) const;
    std::size_t packets() const { return wire_.size() + static_cast<std::size_t>(queue_.size()); }
    std::string name() const { return spec_.module.empty() ? "an access link" : spec_.module; }
    const std::string& module() const { return spec_.module; }
    rcp::Time delay() const { return delay_; }
    double lossProbability() const { return lossProbability_; }

    /// Null unless it is a host's.
    Turns* turns() const { return turns_.get(); }
    /// When it can start another packet.
    rcp::Time freeAt() const { return busyUntil_; }

    /// It is ignored if it is null, or if this link is not in the packet trace.
    void traceWith(Tracer* tracer);
    void traceLoss(rcp::Time now, const Packet& packet) const;

    /// Nothing is measured, dropped or changed on it, so a packet's times are known as it comes.
    bool isBare() const { return isBare_; }

    void offer(rcp::Time now, Packet* packet);
    /// The same for one that is not bare, to be inlined in a loop.
    void offerToQueue(rcp::Time now, Packet* packet);
    /// For a bare link, `offer` without putting the packet on the wire. Returns when it gets to the far end.
    rcp::Time sendBare(rcp::Time now, const Packet& packet) { return occupy(rcp::later(now, busyUntil_), packet); }
    /// A packet may be taken off it ahead of its time, once the link has caught up to the end of its transmission.
    Wire& wire() { return wire_; }
    const Wire& wire() const { return wire_; }
    rcp::Time nextArrival() const { return wire_.nextArrival(); }
    const rcp::OutputQueue<Packet*>& queue() const { return queue_; }
    rcp::LinkMeter::Progress progress(rcp::Time now) const {
        return isMeasured_ ? meter_.progress(now) : rcp::LinkMeter::Progress{};
    }
    /// Call at `nextArrival`.
    Packet* takeArrival(rcp::Time now) {
        catchUp(now);
        return wire_.takeFirst();
    }

    /// These load what the next packets will need, in three steps that must be some time apart.
    [[gnu::always_inline]] void prefetch() const { rcp::prefetch(this, 7 * rcp::cacheLine); }
    [[gnu::always_inline]] void prefetchParts() const {
        queue_.prefetchParts();
        wire_.prefetch();
    }
    [[gnu::always_inline]] void prefetchPackets() const {
        if (queue_.size() > 0) {
            for (std::size_t position = 0; position < waitingAhead; ++position) {
                rcp::prefetch(queue_.upcoming(position), Packet::bytesInUse);
            }
        }
        wire_.prefetchForHost();
    }

    /// Each returns when to call `tick`.
    rcp::Time start(rcp::Time now);
    rcp::Time tick(rcp::Time now);
    /// With a trace, the first time from `from` on to call `useChance`. Otherwise `never`.
    rcp::Time nextChance(rcp::Time from) const { return trace_ ? trace_->nextStart(from) : rcp::never; }
    /// Sends or drops one packet if the trace allows that now, and returns whether it did. It can change `nextArrival`.
    bool useChance(rcp::Time now);
    bool canChange(const std::string& name) const;
    /// Sets a parameter of the link or of its scheme. A new rate can change `nextArrival`.
    void change(rcp::Time now, const std::string& name, const rcp::Parameters::Value& value);
    void sample(rcp::Time now, rcp::Recorder& recorder);
    void finish(rcp::Time now, rcp::Recorder& recorder);
    /// Starts the transmissions that are due. When it is called makes no difference to them.
    void catchUp(rcp::Time now) {
        if (isBehind(now)) {
            transmitUntil(now);
        }
    }

    Fold fold = Fold::None;  ///< In the present round.

private:
    static constexpr std::size_t waitingAhead = 4;  // So many are loaded ahead of their turn.

    /// Most packets are as long as the last of their kind, which saves a division.
    struct Duration {
        rcp::Bytes length = 0;
        rcp::Time time{};
    };

    bool isBehind(rcp::Time now) const { return queue_.size() > 0 && busyUntil_ <= now; }
    void transmitUntil(rcp::Time now);
    void workOut(Duration& duration, rcp::Bytes length) const;
    void readRate();
    void readSettings();
    void followRate(rcp::Time now, rcp::Rate from);
    void followTrace(rcp::Time now);
    void noteArrival(rcp::Time now, Packet& packet);
    void followArrival(rcp::Time now, Packet& packet);
    void noteDeparture(rcp::Time now, Packet& packet);
    /// Null if the scheme dropped it.
    Packet* takeNext(rcp::Time now);
    void transmitNext(rcp::Time now);
    void leave(rcp::Time now, Packet* packet);
    void transmit(rcp::Time now, Packet* packet);
    rcp::Time occupy(rcp::Time now, const Packet& packet);
    void drop(rcp::Time now, Packet* packet);
    void dropVictims(rcp::Time now);

    // What each packet needs comes first, as far as the meter's start.
    bool isBare_ = false;
    // Each stands for several rare cases, so that the usual packet is asked about them once.
    bool arrivesPlainly_ = false;
    bool leavesPlainly_ = false;
    std::uint32_t index_;
    rcp::Time delay_;
    rcp::Time busyUntil_{};
    std::array<Duration, 2> durations_{};  // Of a short packet, and of a long one.
    std::unique_ptr<Turns> turns_;
    Wire wire_;
    rcp::OutputQueue<Packet*> queue_;
    rcp::LinkMeter meter_;
    bool isMeasured_;
    double lossProbability_ = 0;
    std::unique_ptr<rcp::TracePlayer> trace_;
    rcp::RateChange rateChange_;
    bool holdsPacket_ = false;  // At a rate of zero: whether one was under way.
    Pool<Packet>& pool_;
    Scenario::Link spec_;
    std::uint64_t seed_;
    Tracer* tracer_ = nullptr;
    std::unique_ptr<rcp::Random> lossStream_;  // Made when it is needed, since it is large.
};

inline void Link::offerToQueue(rcp::Time now, Packet* packet) {
    while (isBehind(now)) {
        transmitNext(busyUntil_);
    }
    if (!arrivesPlainly_) {
        noteArrival(now, *packet);
    }
    // As in INET, the queue sits before PPP adds its framing.
    const rcp::Bytes stored = packet->view.length - rcp::wire::pppFraming;
    const std::size_t kind = queue_.admit(now, packet->view, stored);
    if (kind == rcp::RouterScheme::drop) {
        dropVictims(now);
        drop(now, packet);
    } else if (busyUntil_ <= now && queue_.isSingle()) {
        queue_.depart(now, now, packet->view);
        transmit(now, packet);
    } else {
        queue_.keep(now, packet, packet->view, stored, kind);
        if (queue_.isSingle() && arrivesPlainly_) {
            meter_.queueChanged(now, queue_.size());
        } else {
            followArrival(now, *packet);
        }
    }
}

inline Packet* Link::takeNext(rcp::Time now) {
    const auto [packet, arrival] = queue_.take(now);
    rcp::prefetch(queue_.upcoming(waitingAhead - 1), Packet::bytesInUse);
    if (queue_.depart(now, arrival, packet->view) == rcp::Departure::Dropped) {
        drop(now, packet);
        return nullptr;
    }
    meter_.queueChanged(now, queue_.size());
    meter_.waited(now, now - arrival);
    packet->queued += now - arrival;
    return packet;
}

// After a drop the link stays free, so `catchUp` goes on to the next.
inline void Link::transmitNext(rcp::Time now) {
    if (Packet* packet = takeNext(now)) {
        transmit(now, packet);
    }
}

inline void Link::leave(rcp::Time now, Packet* packet) {
    if (!leavesPlainly_) {
        noteDeparture(now, *packet);
    }
    if (turns_) {
        turns_->leaves(*packet);
    }
}

inline void Link::transmit(rcp::Time now, Packet* packet) {
    leave(now, packet);
    wire_.add(occupy(now, *packet), packet);
    meter_.transmitting(now, busyUntil_ - now);
}

inline rcp::Time Link::occupy(rcp::Time now, const Packet& packet) {
    constexpr rcp::Bytes longestAck = 200;
    const rcp::Bytes length = packet.view.length;
    Duration& known = durations_[length > longestAck ? 1 : 0];
    if (known.length != length) {
        workOut(known, length);
    }
    busyUntil_ = rcp::earlier(now + known.time, rcp::never);
    return busyUntil_ + delay_;
}

}  // namespace embedded
