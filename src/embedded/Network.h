#pragma once

#include "embedded/Agenda.h"
#include "embedded/Link.h"
#include "embedded/Pool.h"
#include "embedded/RoundLength.h"
#include "embedded/Rounds.h"
#include "embedded/Tournament.h"

namespace embedded {

/// The links, the packets on them, and the clock. Time passes in stretches: in a round the folded links have no
/// events, and otherwise every arrival is one.
class Network {
public:
    Network(const Scenario& scenario, const rcp::Registry& registry);

    /// Call it once, before the run.
    void fold(const Folds& folds, Folding folding);
    /// Begins a stretch of time, as a round if that pays. It does not go beyond `end`.
    void beginStretch(rcp::Time begin, rcp::Time end);
    rcp::Time stretchEnd() const { return end_; }
    void endStretch(rcp::Time elapsed) { roundLength_.observe(std::exchange(hops_, 0), elapsed); }

    /// Call before a link is looked at or changed: it may not yet have taken all that has come to it by this time.
    Link& upToDate(Link& link, rcp::Time time) {
        if (isFolded(link)) {
            rounds_->feed(link, time);
        }
        return link;
    }

    /// Puts a packet on its next link, which there must be.
    void forward(Packet* packet) {
        Link& link = **packet->nextHop;
        if (isFolded(link)) {
            rounds_->send(now, order, link, packet);
        } else {
            offerForEvent(link, packet);
        }
    }

    void discard(Packet* packet) { embedded::discard(packet, packets); }

    void change(Link& link, const std::string& name, const rcp::Parameters::Value& value) {
        upToDate(link, now).change(now, name, value);
        planArrival(link);
    }

    /// As Link::useChance.
    bool useChance(Link& link) {
        const bool wasUsed = upToDate(link, now).useChance(now);
        planArrival(link);
        return wasUsed;
    }

    /// Each packet is on a link, in its queue, or waiting out its flow's own delay.
    bool accountsForAllPackets() const {
        std::size_t found = delayedPackets;
        for (const Link& link : links) {
            found += link.packets();
        }
        return found == packets.inUse();
    }

    /// The time and the order of the first arrival on a link that is not folded; or else the end of the stretch.
    const Event& nextArrival() const { return nextArrival_; }

    /// Call at that time. Null if the packet was lost on the link.
    Packet* takeArrival() {
        Link& link = links[arrivals_.winner()];
        Packet* packet = link.takeArrival(now);
        ++hops_;
        if (hops_ == roundLength_.hopsToObserve() && !isInRound_) {
            // It is time to see whether rounds pay.
            end_ = now + rcp::Time{1};
        }
        planArrival(link);
        if (packet->isLost) {
            link.traceLoss(now, *packet);
            discard(packet);
            return nullptr;
        }
        return packet;
    }

    rcp::Time now{};
    std::uint64_t order = 0;  ///< Of the event that is happening.
    Pool<Packet> packets;
    std::vector<Link> links;
    Agenda agenda;
    std::size_t delayedPackets = 0;
    std::uint64_t hopsFolded = 0;
    std::unique_ptr<Tracer> tracer;  ///< Null unless a group has flows to trace.

private:
    bool isFolded(const Link& link) const { return link.fold != Fold::None; }
    void planArrival(const Link& link) {
        arrivals_.set(link.index(), isFolded(link) ? rcp::never : link.nextArrival());
        findNextArrival();
    }
    void findNextArrival() {
        nextArrival_.time = rcp::earlier(arrivals_.earliest(), end_);
        nextArrival_.order = arrivals_.earliest() < end_ ? Event::orderOfArrival(arrivals_.winner()) : 0;
    }
    void offerForEvent(Link& link, Packet* packet);
    void switchRounds(bool isOn, rcp::Time time);

    Tournament arrivals_;
    Event nextArrival_;
    rcp::Time end_{};  // Of the stretch.
    std::optional<Rounds> rounds_;
    RoundLength roundLength_;
    bool isInRound_ = false;
    std::size_t hops_ = 0;  // In this stretch.
    Buffer<Event> found_;
};

}  // namespace embedded
