#include "rcp/router/Policer.h"

namespace rcp {
bool Policer::admits(Time now, const PacketView& packet, Rate offered) {
    Bucket& bucket = buckets_[packet.flow];
    const Rate allowed = bucket.given.value().isZero() ? offered : bucket.given.value();
    const auto length = static_cast<double>(packet.length);
    bucket.debt = std::max(bucket.debt - allowed.bytesIn(now - bucket.lastArrival), 0.0);
    bucket.lastArrival = now;
    bucket.longestPacket = std::max(bucket.longestPacket, length);
    if (bucket.debt + length > burstPackets_ * bucket.longestPacket) {
        ++drops_;
        return false;
    }
    bucket.debt += length;
    return true;
}

// A flow states its own RTT. Overstating it only keeps an old rate valid longer, up to a limit.
void Policer::gave(Time now, std::uint64_t flow, const RcpFields& header, Time meanRtt) {
    const Time rtt = std::min(std::max(header.rtt, meanRtt), longestRtt_);
    buckets_[flow].given.add(now, header.rate, 2 * rtt);
}

void Policer::sweep(Time now) {
    const Time idleLimit = 4 * longestRtt_;
    if (now - lastSweep_ < idleLimit) {
        return;
    }
    lastSweep_ = now;
    for (auto entry = buckets_.begin(); entry != buckets_.end();) {
        entry = now - entry->second.lastArrival > idleLimit ? buckets_.erase(entry) : std::next(entry);
    }
}

}  // namespace rcp
