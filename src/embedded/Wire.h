#pragma once

#include "embedded/Packet.h"
#include "rcp/base/Ring.h"

namespace embedded {

/// The packets that have begun to be sent on one link, until they get to its far end.
class Wire {
public:
    struct InFlight {
        rcp::Time arrival;
        Packet* packet;
        /// Null if it has none or is lost. It is kept here, so that handing a packet on does not load it.
        Link* next;
    };

    std::size_t size() const { return packets_.size(); }
    const InFlight& operator[](std::size_t position) const { return packets_[position]; }
    rcp::Time nextArrival() const { return packets_.empty() ? rcp::never : packets_.front().arrival; }

    void add(rcp::Time arrival, Packet* packet) {
        InFlight& added = packets_.extend();
        added.arrival = arrival;
        added.packet = packet;
        added.next = packet->isLost ? nullptr : *packet->nextHop;
    }

    void retimeLast(rcp::Time arrival) { packets_[size() - 1].arrival = arrival; }

    Packet* takeFirst() {
        if (size() > ahead) {
            packets_[ahead].packet->prefetch();
        }
        Packet* packet = packets_.front().packet;
        packets_.pop();
        return packet;
    }

    /// Takes off all that arrive before `end`, and calls `take(const InFlight&)` with each.
    template <typename Take>
    void takeBefore(rcp::Time end, const Take& take) {
        const auto all = packets_.view();
        std::size_t position = 0;
        for (; position < all.size && all[position].arrival < end; ++position) {
            if (position + ahead < all.size) {
                all[position + ahead].packet->prefetch();
            }
            take(all[position]);
        }
        packets_.pop(position);
    }

    [[gnu::always_inline]] void prefetch() const { packets_.prefetch(); }
    /// Call some time after that.
    [[gnu::always_inline]] void prefetchForHost() const {
        if (!packets_.empty() && packets_.front().next == nullptr) {
            packets_.front().packet->prefetch();
        }
    }

private:
    // With many packets on the way, those at the far end have long left the cache.
    static constexpr std::size_t ahead = 24;

    rcp::Ring<InFlight> packets_;
};

}  // namespace embedded
