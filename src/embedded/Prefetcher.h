#pragma once

#include "embedded/Agenda.h"
#include "embedded/Routes.h"

namespace embedded {

/// Loads what the next events will need, where there are too many flows or links for the cache. Each of its steps
/// finds the addresses for the next. It changes no result.
///
/// It chooses between a flow's ends without a branch, since the next event is as likely to be for the one as the other.
class Prefetcher {
public:
    Prefetcher(const Network& network, const Routes& routes, const rcp::FlowMonitor& monitor)
        : agenda_(network.agenda), routes_(routes), monitor_(monitor), hasManyLinks_(network.links.size() > 500) {}

    /// With many packets on their way, even a few flows have long scoreboards.
    void allowFor(std::size_t flows, std::size_t packets) {
        isNeeded_ = flows > 200 || packets > 10'000 || hasManyLinks_;
    }

    /// Call for each event that is taken from the agenda.
    [[gnu::always_inline]] void advance() const {
        rcp::prefetch(agenda_.upcoming(5).subject, Packet::bytesInUse);
        if (isNeeded_) {
            hasManyLinks_ ? loadWithLinks() : loadFlows(16, 8);
        }
    }

private:
    static bool isForReceiver(const Event& event) { return event.kind() == Event::Kind::Request; }

    const Flow& flowIf(bool isWanted, const Event& event) const {
        const std::array<const Flow*, 2> either{&noFlow_, event.flow};
        return *either[static_cast<std::size_t>(isWanted) & static_cast<std::size_t>(event.flow != nullptr)];
    }

    // Each number says how many events ahead a step is taken.
    [[gnu::always_inline]] void loadFlows(std::size_t first, std::size_t second) const {
        const Event& later = agenda_.upcoming(first);
        Flow::prefetch(later.flow, !isForReceiver(later));
        const Event& soon = agenda_.upcoming(second);
        const Flow& receiving = flowIf(isForReceiver(soon), soon);
        receiving.receiver.prefetchParts();
        monitor_.prefetch(receiving.record);
        flowIf(!isForReceiver(soon), soon).sender.prefetchParts();
    }

    // The one that the event will send on, or whose scheme it will call.
    const Link* linkOf(const Event& event) const {
        if (event.flow == nullptr) {
            return event.kind() == Event::Kind::LinkTick ? static_cast<const Link*>(event.subject) : nullptr;
        }
        const Routes::Route& route = routes_[event.flow->route];
        return *std::array{route.data, route.acks}[static_cast<std::size_t>(isForReceiver(event))];
    }

    [[gnu::always_inline]] void loadWithLinks() const {
        loadFlows(16, 10);
        if (const Link* link = linkOf(agenda_.upcoming(9))) {
            link->prefetch();
        }
        if (const Link* link = linkOf(agenda_.upcoming(4))) {
            link->prefetchParts();
        }
    }

    Flow noFlow_;
    const Agenda& agenda_;
    const Routes& routes_;
    const rcp::FlowMonitor& monitor_;
    bool hasManyLinks_;
    bool isNeeded_ = false;
};

}  // namespace embedded
