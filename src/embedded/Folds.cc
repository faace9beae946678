#include "embedded/Folds.h"

namespace embedded {
namespace {

// A link that is far shorter than most would make every round as short. It is better left with its events.
rcp::Time lookaheadOf(const std::vector<Link>& links) {
    constexpr int farShorter = 16;
    std::vector<rcp::Time> delays;
    for (const Link& link : links) {
        if (!link.isBare() && link.delay() > rcp::Time::zero()) {
            delays.push_back(link.delay());
        }
    }
    std::sort(delays.begin(), delays.end());
    return delays.empty() ? rcp::Time::zero()
                          : *std::lower_bound(delays.begin(), delays.end(), delays[delays.size() / 2] / farShorter);
}

}  // namespace

Folds::Folds(const Scenario& scenario, const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups)
    : lookahead(lookaheadOf(links)), ofLink(links.size(), Fold::None), feeders_(links.size()) {
    for (const Link& link : links) {
        if (link.isBare() || link.delay() < std::max(lookahead, rcp::Time{1})) {
            continue;
        }
        if (link.turns() == nullptr) {
            ofLink[link.index()] = Fold::Inbox;
        } else if (!scenario.graph.nodes[scenario.graph.links[link.index()].from].forwards) {
            ofLink[link.index()] = Fold::Host;
        }
    }
    if (std::all_of(groups.begin(), groups.end(), [](const rcp::GroupPaths& paths) { return paths.allGoAlike(); })) {
        foldBareLinks(links, groups);
    }
    putInOrder();
}

// What is on an exit's wire arrives just before what its feeder is about to hand on.
void Folds::putInOrder() {
    for (std::size_t link = 0; link < ofLink.size(); ++link) {
        if (ofLink[link] != Fold::None) {
            order.push_back(link);
        }
    }
    const auto place = [&](std::size_t link) {
        return ofLink[link] == Fold::Exit ? 2 * feeders_[link].value_or(0) : 2 * link + 1;
    };
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return place(a) < place(b); });
}

// Every path over a bare link must allow the same fold.
void Folds::foldBareLinks(const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups) {
    std::vector<std::optional<Fold>> allowed(links.size());
    const auto follow = [&](const rcp::Path& path) {
        for (std::size_t hop = 0; hop < path.size(); ++hop) {
            const bool isLast = hop + 1 == path.size();
            const bool isEntry = hop == 0 && !isLast && ofLink[path[1]] == Fold::Inbox;
            std::optional<std::size_t>& feeder = feeders_[path[hop]];
            feeder = hop > 0 && !feeder ? path[hop - 1] : feeder;
            const bool isExit = hop > 0 && isLast && feeder == path[hop - 1] && ofLink[path[hop - 1]] != Fold::None;
            const Fold fold = isEntry ? Fold::Entry : (isExit ? Fold::Exit : Fold::None);
            allowed[path[hop]] = allowed[path[hop]].value_or(fold) == fold ? fold : Fold::None;
        }
    };
    for (const rcp::GroupPaths& paths : groups) {
        const rcp::Ways ways = paths.example();
        follow(ways.data);
        follow(ways.acks);
    }
    for (const Link& link : links) {
        // What took no time would arrive amid the events of its instant, and no longer in the order of its link.
        if (link.isBare() && link.capacity().timeFor(rcp::wire::ipHeader) > rcp::Time::zero()) {
            ofLink[link.index()] = allowed[link.index()].value_or(Fold::None);
        }
    }
}

}  // namespace embedded
