#pragma once

#include <utility>

#include "rcp/base/Units.h"

namespace rcp {

/// Measures a rate from one reading to the next.
class RateGauge {
public:
    void add(Bytes bytes) { bytes_ += bytes; }

    Rate take(Time now) {
        const Time elapsed = now - std::exchange(since_, now);
        const Bytes bytes = std::exchange(bytes_, 0);
        return elapsed > Time::zero() ? Rate::of(bytes, elapsed) : Rate();
    }

private:
    Bytes bytes_ = 0;
    Time since_{};
};

}  // namespace rcp
