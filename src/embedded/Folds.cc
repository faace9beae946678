#include "embedded/Folds.h"

#include <optional>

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
    : lookahead(lookaheadOf(links)), ofLink(links.size(), Fold::None) {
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
}

// Every path over a bare link must allow the same fold.
void Folds::foldBareLinks(const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups) {
    std::vector<std::optional<Fold>> allowed(links.size());
    std::vector<std::optional<std::size_t>> feeders(links.size());
    const auto follow = [&](const rcp::Path& path) {
        for (std::size_t hop = 0; hop < path.size(); ++hop) {
            const bool isLast = hop + 1 == path.size();
            const bool isEntry = hop == 0 && !isLast && ofLink[path[1]] == Fold::Inbox;
            std::optional<std::size_t>& feeder = feeders[path[hop]];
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
        if (link.isBare()) {
            ofLink[link.index()] = allowed[link.index()].value_or(Fold::None);
        }
    }
}

}  // namespace embedded
