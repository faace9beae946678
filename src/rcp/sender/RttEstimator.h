#pragma once

#include <chrono>

#include "rcp/base/Units.h"

namespace rcp {

/// The smoothed round-trip time and its variation, by RFC 6298 §2.
class RttEstimator {
public:
    bool hasSample() const { return latest_ > Time::zero(); }
    Time latest() const { return latest_; }
    Time smoothed() const { return smoothed_; }
    Time variation() const { return variation_; }

    void add(Time sample) {
        if (hasSample()) {
            variation_ += (std::chrono::abs(smoothed_ - sample) - variation_) / 4;
            smoothed_ += (sample - smoothed_) / 8;
        } else {
            variation_ = sample / 2;
            smoothed_ = sample;
        }
        latest_ = sample;
    }

private:
    Time latest_{};
    Time smoothed_{};
    Time variation_{};
};

}  // namespace rcp
