#pragma once

#include <memory>
#include <optional>

#include "embedded/Packet.h"
#include "embedded/Pool.h"
#include "embedded/Scenario.h"
#include "embedded/Tracer.h"
#include "embedded/Turns.h"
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
/// A link costs one event per packet: its arrival at the far end. The starts of transmissions need
/// none, because each method first catches up on those that are past, at their own exact times.
/// A link with a trace is different: it always counts as busy, and sends only when `useChance` is called.
class Link {
public:
    static constexpr std::size_t packetsAhead = 9;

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
    Turns* turns() { return turns_.get(); }
    /// When it can start another packet.
    rcp::Time freeAt() const { return busyUntil_; }

    /// It is ignored if it is null, or if this link is not in the packet trace.
    void traceWith(Tracer* tracer);
    void traceLoss(rcp::Time now, const Packet& packet) const;

    void offer(rcp::Time now, Packet* packet);
    rcp::Time nextArrival() const { return wire_.empty() ? rcp::never : wire_.front().arrival; }
    /// Null if fewer are on their way. Those up to `packetsAhead` are in the cache.
    const Packet* onWire(std::size_t position) const {
        return position < wire_.size() ? wire_[position].packet : nullptr;
    }
    /// When the one at that position gets to the far end.
    rcp::Time arrivalOf(std::size_t position) const { return wire_[position].arrival; }
    const rcp::OutputQueue<Packet*>& queue() const { return queue_; }
    rcp::LinkMeter::Progress progress(rcp::Time now) const {
        return meter_ ? meter_->progress(now) : rcp::LinkMeter::Progress{};
    }
    /// Call at `nextArrival`.
    Packet* takeArrival(rcp::Time now);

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
        while (queue_.size() > 0 && busyUntil_ <= now) {
            transmitNext(busyUntil_);
        }
    }

private:
    struct InFlight {
        rcp::Time arrival;
        Packet* packet;
    };

    void readSettings();
    void followRate(rcp::Time now, rcp::Rate from);
    void followTrace(rcp::Time now);
    void noteArrival(rcp::Time now, Packet& packet);
    void noteDeparture(rcp::Time now, Packet& packet);
    /// Null if the scheme dropped it.
    Packet* takeNext(rcp::Time now);
    void transmitNext(rcp::Time now);
    void leave(rcp::Time now, Packet* packet);
    void transmit(rcp::Time now, Packet* packet);
    void putOnWire(rcp::Time now, Packet* packet);
    void drop(rcp::Time now, Packet* packet);

    std::size_t index_;
    rcp::Time delay_;
    double lossProbability_ = 0;
    /// Nothing is measured, dropped or changed on it, so a packet's times are known as it arrives.
    bool isBare_ = false;
    // Each stands for several rare cases, so that the usual packet is asked about them once.
    bool arrivesPlainly_ = false;
    bool leavesPlainly_ = false;
    rcp::Bytes lastLength_ = 0;  // Most packets are like the last, which saves a division.
    rcp::Time lastDuration_{};
    rcp::Time busyUntil_{};
    rcp::OutputQueue<Packet*> queue_;
    rcp::Ring<InFlight> wire_;
    std::unique_ptr<Turns> turns_;
    std::unique_ptr<rcp::TracePlayer> trace_;
    std::optional<rcp::LinkMeter> meter_;
    rcp::RateChange rateChange_;
    bool holdsPacket_ = false;  // At a rate of zero: whether one was under way.
    Pool<Packet>& pool_;
    Scenario::Link spec_;
    std::uint64_t seed_;
    Tracer* tracer_ = nullptr;
    std::unique_ptr<rcp::Random> lossStream_;  // Made when it is needed, since it is large.
};

inline void Link::offer(rcp::Time now, Packet* packet) {
    if (isBare_) {
        putOnWire(std::max(now, busyUntil_), packet);
        return;
    }
    catchUp(now);
    if (!arrivesPlainly_) {
        noteArrival(now, *packet);
    }
    // As in INET, the queue sits before PPP adds its framing.
    const rcp::Bytes stored = packet->view.length - rcp::wire::pppFraming;
    if (busyUntil_ <= now && queue_.wouldPass(stored)) {
        transmit(now, packet);
        return;
    }
    const bool isTaken = queue_.offer(now, packet, packet->view, stored);
    while (const auto victim = queue_.takeVictim()) {
        drop(now, *victim);
    }
    if (!isTaken) {
        drop(now, packet);
    } else if (busyUntil_ <= now) {
        transmitNext(now);
    } else if (meter_) {
        meter_->queueChanged(now, queue_.size());
        if (tracer_ != nullptr) {
            tracer_->noteMark(now, spec_.module, *packet);
        }
    }
}

inline Packet* Link::takeArrival(rcp::Time now) {
    catchUp(now);
    Packet* packet = wire_.front().packet;
    wire_.pop();
    // With many packets on the way, those at the far end have long left the cache.
    rcp::prefetch(onWire(packetsAhead), 2 * rcp::cacheLine);
    return packet;
}

inline Packet* Link::takeNext(rcp::Time now) {
    const auto [packet, arrival] = queue_.take(now);
    rcp::prefetch(queue_.upcoming(), 2 * rcp::cacheLine);
    if (queue_.depart(now, arrival, packet->view) == rcp::Departure::Dropped) {
        drop(now, packet);
        return nullptr;
    }
    if (meter_) {
        meter_->queueChanged(now, queue_.size());
        meter_->waited(now, now - arrival);
        packet->queued += now - arrival;
    }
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
    putOnWire(now, packet);
    if (meter_) {
        meter_->transmitting(now, lastDuration_);
    }
}

inline void Link::putOnWire(rcp::Time now, Packet* packet) {
    if (packet->view.length != lastLength_) {
        lastLength_ = packet->view.length;
        lastDuration_ = capacity().timeFor(lastLength_);
    }
    busyUntil_ = std::min(now + lastDuration_, rcp::never);
    wire_.push({busyUntil_ + delay_, packet});
}

}  // namespace embedded
