#pragma once

#include <utility>

#include "rcp/base/Units.h"

namespace rcp {

/// When a flow whose packets are several round trips apart asks for a better rate with an empty packet.
///
/// A rate that has just fallen is likely to rise again soon, and one that has long been low is not. So the
/// gaps start at a round trip and double, until the probes take only a tenth of the flow's rate.
class ProbeSchedule {
public:
    /// With a length of zero it never probes.
    explicit ProbeSchedule(Bytes length) : length_(length) {}

    Bytes length() const { return length_; }

    /// `never` if it would gain less than a round trip on the next data packet.
    Time next(Time nextData, Rate rate, Time rtt) const {
        constexpr Bytes share = 10;
        if (length_ == 0 || lastPacket_ + 2 * rtt >= nextData) {
            return never;
        }
        const Time due = lastPacket_ + std::max(std::min(2 * lastGap_, rate.timeFor(share * length_)), rtt);
        return due + rtt < nextData ? due : never;
    }

    void sentProbe(Time now) { lastGap_ = now - std::exchange(lastPacket_, now); }

    /// `isSlow` if the next data packet is more than a round trip away.
    void sentData(Time now, bool isSlow) {
        lastPacket_ = now;
        lastGap_ = isSlow ? lastGap_ : Time::zero();
    }

private:
    Bytes length_;
    Time lastPacket_{};
    Time lastGap_{};
};

}  // namespace rcp
