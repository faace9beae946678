#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/base/Units.h"

namespace rcp {

/// Spaces packets so that they leave at a rate. A rate of zero does not pace.
class Pacer {
public:
    Time readyAt() const { return readyAt_; }
    Rate rate() const { return rate_; }

    void sent(Time now, Bytes length) { readyAt_ = rate_.isZero() ? now : now + rate_.timeFor(length); }
    /// A packet went in the middle of a gap, which grows by as much as that packet costs.
    void sentBetween(Bytes length) { readyAt_ = std::min(readyAt_ + rate_.timeFor(length), never); }

    void holdUntil(Time time) { readyAt_ = time; }

    /// A new rate applies to what is left of the present gap. Were it applied to the whole gap, a
    /// rise would release many slow flows' packets at once, and their sum would not follow the rate.
    void setRate(Time now, Rate rate) {
        if (rate == rate_) {
            return;
        }
        if (std::isnan(rate.bps())) {
            refuse("a flow's pacing rate is not a number, so it would never send again");
        }
        if (readyAt_ > now) {
            readyAt_ = rate.isZero() ? now : now + fromSeconds(toSeconds(readyAt_ - now) * (rate_ / rate));
        }
        rate_ = rate;
    }

private:
    Rate rate_;
    Time readyAt_{};
};

}  // namespace rcp
