#pragma once

#include "embedded/Link.h"
#include "embedded/Pool.h"
#include "embedded/TimerQueue.h"
#include "embedded/Tournament.h"

namespace embedded {

/// The links, the packets on them, and the clock.
class Network {
public:
    Network(const Scenario& scenario, const rcp::Registry& registry)
        : tracer(Tracer::wantedBy(scenario)), arrivals_(scenario.links.size()) {
        rcp::DeliveryTraces traces;
        links.reserve(scenario.links.size());
        while (links.size() < scenario.links.size()) {
            links.emplace_back(scenario, links.size(), registry, packets, traces);
            links.back().traceWith(tracer.get());
        }
    }

    /// Puts a packet on its next link, which there must be.
    void forward(Packet* packet) {
        Link& link = **packet->nextHop++;
        const bool wasEmpty = link.nextArrival() == rcp::never;
        link.offer(now, packet);
        if (wasEmpty) {
            arrivals_.set(link.index(), link.nextArrival());
        }
    }

    /// It has come to the end of the link, and was lost on it.
    void lose(const Link& link, Packet* packet) {
        link.traceLoss(now, *packet);
        discard(packet);
    }

    void discard(Packet* packet) { embedded::discard(packet, packets); }

    void change(Link& link, const std::string& name, const rcp::Parameters::Value& value) {
        link.change(now, name, value);
        arrivals_.set(link.index(), link.nextArrival());
    }

    /// As Link::useChance.
    bool useChance(Link& link) {
        const bool wasUsed = link.useChance(now);
        arrivals_.set(link.index(), link.nextArrival());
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

    rcp::Time nextArrival() const { return arrivals_.earliest(); }

    Link& nextLink() { return links[arrivals_.winner()]; }

    /// Call at `nextArrival`, with `nextLink`.
    Packet* takeArrival(Link& link) {
        Packet* packet = link.takeArrival(now);
        arrivals_.set(link.index(), link.nextArrival());
        return packet;
    }

    rcp::Time now{};
    Pool<Packet> packets;
    std::vector<Link> links;
    TimerQueue timers;
    std::size_t delayedPackets = 0;
    std::unique_ptr<Tracer> tracer;  ///< Null unless a group has flows to trace.

private:
    Tournament arrivals_;
};

}  // namespace embedded
