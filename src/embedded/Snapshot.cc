#include "embedded/Snapshot.h"

#include "embedded/Group.h"
#include "embedded/Link.h"
#include "rcp/header/RcpFields.h"

namespace embedded {
namespace {

rcp::Rate rateIn(const Packet& packet) {
    const rcp::RcpFields* fields = rcp::followingRcp(packet.view.header);
    if (fields == nullptr) {
        return {};
    }
    return packet.isAnswer() ? fields->reverseRate : fields->rate;
}

/// The first position after `low` and below `high` whose packet arrives at `time` or later; or else `high`.
std::size_t firstArriving(const Link& link, rcp::Time time, std::size_t low, std::size_t high) {
    for (++low; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (link.wire()[middle].arrival < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The first to arrive in each slot of time is shown, so that the next snapshot chooses the same packets.
std::vector<Snapshot::Packet> packetsOn(const Link& link, rcp::Time now, std::size_t count, std::size_t most) {
    const rcp::Time slot = std::max(link.delay() / static_cast<std::int64_t>(most), rcp::Time{1});
    std::vector<Snapshot::Packet> shown;
    for (std::size_t position = 0; position < count;) {
        const Packet& packet = *link.wire()[position].packet;
        const rcp::Time arrival = link.wire()[position].arrival;
        const double journey = rcp::toSeconds(link.delay() + link.capacity().timeFor(packet.view.length));
        shown.push_back({packet.flow->group->index, packet.kind, arrival,
                         std::clamp(1 - rcp::toSeconds(arrival - now) / journey, 0.0, 1.0), rateIn(packet),
                         packet.view.ecn == rcp::Ecn::Marked});
        position = firstArriving(link, (arrival / slot + 1) * slot, position, count);
    }
    return shown;
}

}  // namespace

Snapshot::Link snapshotOf(const Link& link, rcp::Time now, std::size_t packetsShown) {
    const std::int64_t waiting = link.waiting(now);
    Snapshot::Link seen{link.capacity(), waiting, static_cast<std::int64_t>(link.packets()) - waiting,
                        link.progress(now)};
    if (packetsShown > 0) {
        seen.onWire = packetsOn(link, now, static_cast<std::size_t>(seen.underWay), packetsShown);
        for (const Packet* packet : link.queue().oneIn(static_cast<std::size_t>(waiting) / packetsShown + 1)) {
            seen.waitingGroups.push_back(packet->flow->group->index);
        }
    }
    return seen;
}

}  // namespace embedded
