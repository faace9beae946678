#include "embedded/Network.h"

namespace embedded {

Network::Network(const Scenario& scenario, const rcp::Registry& registry)
    : tracer(Tracer::wantedBy(scenario)), arrivals_(scenario.links.size()) {
    rcp::DeliveryTraces traces;
    links.reserve(scenario.links.size());
    while (links.size() < scenario.links.size()) {
        links.emplace_back(scenario, links.size(), registry, packets, traces);
        links.back().traceWith(tracer.get());
    }
}

// The packet trace lists what happens at one time in the order of its events, so it needs them all.
void Network::fold(const Folds& folds, Folding folding) {
    rounds_.emplace(links, packets, folds);
    roundLength_ = {folds.lookahead, links.size(), tracer ? Folding::Never : folding};
}

void Network::beginStretch(rcp::Time begin, rcp::Time end) {
    const rcp::Time length = roundLength_.next();
    if (const bool pays = length > rcp::Time::zero(); pays != isInRound_) {
        switchRounds(pays, begin);
    }
    if (isInRound_) {
        end = std::min(end, begin + length);
        hops_ = rounds_->open(begin, end, found_);
        hopsFolded += hops_;
        agenda.openUntil(end, found_);
    }
    end_ = end;
    findNextArrival();
}

[[gnu::noinline]] void Network::offerForEvent(Link& link, Packet* packet) {
    const bool wasEmpty = link.nextArrival() == rcp::never;
    ++packet->nextHop;
    link.offer(now, packet);
    if (wasEmpty) {
        planArrival(link);
    }
}

void Network::switchRounds(bool isOn, rcp::Time time) {
    for (Link& link : links) {
        upToDate(link, time - rcp::Time{1});
    }
    isInRound_ = isOn;
    rounds_->resume();
    for (Link& link : links) {
        link.fold = isOn ? rounds_->foldOf(link) : Fold::None;
        planArrival(link);
    }
}

}  // namespace embedded
