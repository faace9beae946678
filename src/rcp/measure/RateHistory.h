#pragma once

#include <vector>

#include "rcp/base/Units.h"

namespace rcp {

/// A rate that changes in steps.
class RateHistory {
public:
    /// The first call gives the rate from the start. Times do not run backwards.
    void set(Time from, Rate rate) {
        if (steps_.empty() || !(steps_.back().rate == rate)) {
            steps_.push_back({from, rate});
        }
    }

    /// The seconds that so many bits take from `start` on. If the last rate is zero, they end where that begins.
    double secondsFor(double bits, Time start) const {
        const auto isAfter = [](Time time, const Step& step) { return time < step.from; };
        auto step = std::prev(std::upper_bound(steps_.begin(), steps_.end(), start, isAfter));
        Time now = start;
        for (auto next = step + 1; next != steps_.end(); step = next++) {
            const double carried = step->rate.bps() * toSeconds(next->from - now);
            if (carried >= bits) {
                break;
            }
            bits -= carried;
            now = next->from;
        }
        return toSeconds(now - start) + (step->rate.isZero() ? 0 : bits / step->rate.bps());
    }

private:
    struct Step {
        Time from;
        Rate rate;
    };

    std::vector<Step> steps_;
};

}  // namespace rcp
