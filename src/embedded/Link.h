#pragma once

#include <memory>
#include <optional>

#include "embedded/Packet.h"
#include "embedded/RunSpec.h"
#include "rcp/base/Ring.h"
#include "rcp/measure/LinkMeter.h"

namespace embedded {

/// One direction of a link, with the queue that feeds it.
///
/// A link costs one event per packet: its arrival at the far end. The starts of transmissions need
/// none, because each method first catches up on those that are past, at their own exact times.
class Link {
public:
    Link(std::size_t index, const RunSpec::Element& spec, rcp::Time warmup);

    std::size_t index() const { return index_; }
    rcp::Rate capacity() const { return capacity_; }
    rcp::Time delay() const { return delay_; }

    /// Returns false if the packet is dropped.
    bool offer(rcp::Time now, Packet* packet);
    rcp::Time nextArrival() const { return wire_.empty() ? rcp::never : wire_.front().arrival; }
    /// Call at `nextArrival`.
    Packet* takeArrival(rcp::Time now);

    /// Each returns when to call `tick`.
    rcp::Time start(rcp::Time now);
    rcp::Time tick(rcp::Time now);
    void sample(rcp::Time now, rcp::Recorder& recorder);
    void finish(rcp::Time now, rcp::Recorder& recorder);

private:
    struct InFlight {
        rcp::Time arrival;
        Packet* packet;
    };

    bool fits(rcp::Bytes length) const;
    void catchUp(rcp::Time now) {
        while (!waiting_.empty() && busyUntil_ <= now) {
            transmitNext();
        }
    }
    void transmitNext();
    void transmit(rcp::Time now, Packet* packet);

    std::size_t index_;
    rcp::Rate capacity_;
    rcp::Time delay_;
    std::int64_t packetCapacity_;
    rcp::Bytes dataCapacity_;
    rcp::Time busyUntil_{};
    rcp::Bytes backlog_ = 0;
    rcp::Ring<Packet*> waiting_;
    rcp::Ring<InFlight> wire_;
    std::unique_ptr<rcp::RouterScheme> scheme_;
    std::optional<rcp::LinkMeter> meter_;
    std::string queueModule_;
};

inline bool Link::offer(rcp::Time now, Packet* packet) {
    catchUp(now);
    if (scheme_) {
        scheme_->arrive(packet->view);
    }
    if (meter_) {
        meter_->arrived(now);
    }
    if (!fits(packet->view.length)) {
        if (meter_) {
            meter_->dropped(now);
        }
        return false;
    }
    if (busyUntil_ <= now) {
        transmit(now, packet);
        return true;
    }
    waiting_.push(packet);
    backlog_ += packet->view.length;
    if (meter_) {
        meter_->queueChanged(now, static_cast<std::int64_t>(waiting_.size()));
    }
    return true;
}

inline Packet* Link::takeArrival(rcp::Time now) {
    catchUp(now);
    Packet* packet = wire_.front().packet;
    wire_.pop();
    return packet;
}

// As in INET, the queue sits before PPP adds its framing.
inline bool Link::fits(rcp::Bytes length) const {
    const auto packets = static_cast<std::int64_t>(waiting_.size()) + 1;
    return packets <= packetCapacity_ && backlog_ + length - packets * rcp::wire::pppFraming <= dataCapacity_;
}

inline void Link::transmit(rcp::Time now, Packet* packet) {
    if (scheme_) {
        scheme_->depart(packet->view);
    }
    const rcp::Time duration = capacity_.timeFor(packet->view.length);
    busyUntil_ = now + duration;
    wire_.push({busyUntil_ + delay_, packet});
    if (meter_) {
        meter_->transmitting(now, duration);
    }
}

}  // namespace embedded
