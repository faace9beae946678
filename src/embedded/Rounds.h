#pragma once

#include <vector>

#include "embedded/Event.h"
#include "embedded/Folds.h"
#include "embedded/TimeSorter.h"

namespace embedded {

/// Moves packets from link to link without events.
///
/// A round is no longer than the lookahead, so all that arrives anywhere in it has been sent before it begins.
/// Those packets are handed on at its start: to the inboxes of their next links, or else as events. A link takes them
/// from its inbox when it is next looked at, each at its own time and in the order that events would have had.
class Rounds {
public:
    Rounds(std::vector<Link>& links, Pool<Packet>& pool, const Folds& folds);

    Fold foldOf(const Link& link) const { return folds_[link.index()]; }

    /// Call when links have sent anything outside of rounds.
    void resume();
    /// Starts a round, and adds the arrivals that are events to `arrivals`. Returns how many packets it has handed on.
    std::size_t open(rcp::Time begin, rcp::Time end, Buffer<Event>& arrivals);

    /// A packet comes to a folded link, in the event of that order.
    void send(rcp::Time now, std::uint64_t order, Link& link, Packet* packet) {
        if (link.fold == Fold::Entry) {
            ++packet->nextHop;
            sendOverBare(now, link, packet);
        } else if (link.fold == Fold::Host) {
            ++packet->nextHop;
            link.offer(now, packet);
            dues_[link.index()] = {};
        } else {
            post(now, link, now, order, packet);
        }
    }

    /// Gives the link what has come for it up to and at this time. Call it before anything else is done with it.
    void feed(Link& link, rcp::Time time);

private:
    // Its packet's `nextHop` is still this link, since to move that on would load it.
    struct Offer {
        rcp::Time time;
        std::uint64_t order;
        Packet* packet;
    };

    struct Transit {
        std::size_t link;
        rcp::Time time;
        std::uint64_t order;
        Packet* packet;
    };

    // It does not read the link, which may be far out of the cache.
    std::size_t indexOf(const Link& link) const { return static_cast<std::size_t>(&link - links_.data()); }

    void sendOverBare(rcp::Time now, Link& link, Packet* packet) {
        const rcp::Time arrival = link.sendBare(now, *packet);
        if (arrival < end_) {
            post(now, **packet->nextHop, arrival, Event::orderOfArrival(link.index()), packet);
        } else {
            link.wire().add(arrival, packet);
            dues_[link.index()] = {};
        }
    }

    void post(rcp::Time now, Link& link, rcp::Time time, std::uint64_t order, Packet* packet) {
        Buffer<Offer>& inbox = inboxes_[link.index()];
        if (inbox.isFull()) {
            relieve(link, now);
        }
        inbox.add(time, order, packet);
    }

    void relieve(Link& link, rcp::Time now);
    void offerUntil(Link& link, rcp::Time time);
    void findDueLinks();
    void prefetchBeyond(std::size_t position) const;
    void handOn(Link& link, Buffer<Event>& arrivals);
    void leaveBy(Link& exit, rcp::Time time, Packet* packet, Buffer<Event>& arrivals);
    void postTransits();

    std::vector<Link>& links_;
    Pool<Packet>& pool_;
    std::vector<Fold> folds_;  // By link, as are the next two.
    std::vector<Buffer<Offer>> inboxes_;
    std::vector<rcp::Time> dues_;      // A round that ends after this has a packet to take off its wire.
    std::vector<std::size_t> folded_;  // In the order of their visits.
    rcp::Time end_{};
    std::vector<std::size_t> visited_;
    Buffer<Transit> transits_;
    TimeSorter<Offer> sorter_;
};

}  // namespace embedded
