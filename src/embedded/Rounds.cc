#include "embedded/Rounds.h"

namespace embedded {
namespace {

void addForHost(Buffer<Event>& arrivals, rcp::Time time, std::uint64_t order, Packet* packet) {
    const Event::Kind kind = packet->isAnswer() ? Event::Kind::Answer : Event::Kind::Request;
    arrivals.add(time, order | static_cast<std::uint64_t>(kind), packet, packet->flow);
}

}  // namespace

Rounds::Rounds(std::vector<Link>& links, Pool<Packet>& pool, const Folds& folds)
    : links_(links), pool_(pool), folds_(folds.ofLink), inboxes_(links.size()), folded_(folds.order) {}

void Rounds::resume() {
    dues_.assign(links_.size(), rcp::Time::zero());
}

[[gnu::flatten, gnu::noinline]] std::size_t Rounds::open(rcp::Time begin, rcp::Time end, Buffer<Event>& arrivals) {
    end_ = end;
    findDueLinks();
    transits_.clear();
    for (std::size_t position = 0; position < visited_.size(); ++position) {
        prefetchBeyond(position);
        Link& link = links_[visited_[position]];
        offerUntil(link, begin - rcp::Time{1});
        handOn(link, arrivals);
        dues_[link.index()] = link.nextArrival();
    }
    postTransits();
    return transits_.size() + arrivals.size();
}

[[gnu::noinline]] void Rounds::feed(Link& link, rcp::Time time) {
    offerUntil(link, time);
    dues_[link.index()] = {};
}

// A flood that the link is going to drop must not pile up before it.
[[gnu::cold, gnu::noinline]] void Rounds::relieve(Link& link, rcp::Time now) {
    constexpr std::size_t flood = 4096;
    Buffer<Offer>& inbox = inboxes_[link.index()];
    if (inbox.size() >= flood) {
        feed(link, now - rcp::Time{1});
        inbox.reserve(inbox.capacity());
    }
}

[[gnu::flatten, gnu::noinline]] void Rounds::offerUntil(Link& link, rcp::Time time) {
    Buffer<Offer>& inbox = inboxes_[link.index()];
    sorter_.sort(inbox);
    Offer* offer = inbox.begin();
    for (const Offer* last = inbox.end(); offer != last && offer->time <= time; ++offer) {
        if (constexpr std::ptrdiff_t ahead = 4; last - offer > ahead) {
            offer[ahead].packet->prefetch();
        }
        ++offer->packet->nextHop;
        link.offerToQueue(offer->time, offer->packet);
    }
    inbox.eraseBefore(offer);
    link.catchUp(time);
}

void Rounds::findDueLinks() {
    visited_.resize(folded_.size());
    std::size_t count = 0;
    for (const std::size_t link : folded_) {
        visited_[count] = link;
        count += static_cast<std::size_t>(dues_[link] < end_) | static_cast<std::size_t>(!inboxes_[link].empty());
    }
    visited_.resize(count);
}

// In a large network each link is out of the cache by its next round. Each step loads what the next one reads.
[[gnu::always_inline]] inline void Rounds::prefetchBeyond(std::size_t position) const {
    constexpr std::size_t step = 3;
    if (position + 3 * step >= visited_.size()) {
        return;
    }
    const std::size_t far = visited_[position + 3 * step];
    links_[far].prefetch();
    rcp::prefetch(inboxes_[far].begin(), 2 * rcp::cacheLine);
    const std::size_t nearer = visited_[position + 2 * step];
    links_[nearer].prefetchParts();
    for (const Offer& offer : inboxes_[nearer]) {
        offer.packet->prefetch();
    }
    links_[visited_[position + step]].prefetchPackets();
}

[[gnu::flatten, gnu::noinline]] void Rounds::handOn(Link& link, Buffer<Event>& arrivals) {
    std::size_t position = 0;
    link.wire().takeBefore(end_, [&, own = link.index()](const Wire::InFlight& taken) {
        const auto [time, packet, next] = taken;
        const std::uint64_t order = Event::orderOfArrival(own, position++);
        if (next == nullptr) {
            packet->isLost ? discard(packet, pool_) : addForHost(arrivals, time, order, packet);
            return;
        }
        const std::size_t index = indexOf(*next);
        if (folds_[index] == Fold::Inbox) {
            transits_.add(index, time, order, packet);
        } else if (folds_[index] == Fold::Exit) {
            leaveBy(*next, time, packet, arrivals);
        } else {
            arrivals.add(time, order, packet, packet->flow);
        }
    });
}

void Rounds::leaveBy(Link& exit, rcp::Time time, Packet* packet, Buffer<Event>& arrivals) {
    ++packet->nextHop;
    const rcp::Time arrival = exit.sendBare(time, *packet);
    if (arrival < end_) {
        addForHost(arrivals, arrival, Event::orderOfArrival(exit.index()), packet);
    } else {
        exit.wire().add(arrival, packet);
        dues_[exit.index()] = {};
    }
}

// They wait until all links have been visited, so that a link does not sort the next round's packets with this one's.
void Rounds::postTransits() {
    constexpr std::ptrdiff_t ahead = 16;
    for (const Transit *transit = transits_.begin(), *last = transits_.end(); transit != last; ++transit) {
        if (last - transit > ahead) {
            rcp::prefetch(inboxes_[transit[ahead].link].end());
        }
        inboxes_[transit->link].add(transit->time, transit->order, transit->packet);
    }
}

}  // namespace embedded
