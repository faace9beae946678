#pragma once

#include <utility>

#include "rcp/base/Parameters.h"

namespace rcp {

/// Tells the new flows of a crowd from those that a link has anyway. The latter are part of the input that the rate law
/// sees, and most of them end within a round trip.
class UsualArrivals {
public:
    explicit UsualArrivals(const Parameters& queue)
        : memory_(queue.number("crowdMemory")), threshold_(queue.number("crowdThreshold")) {}

    /// Call with each SYN. Unless it `learns`, what counts as usual stays as it is for now.
    bool include(Time now, Time rtt, bool learns) {
        const double roundTrips = toSeconds(now - std::exchange(last_, now)) / toSeconds(rtt);
        recent_ *= std::exp(-roundTrips);
        remembered_ *= std::exp(-roundTrips / memory_);
        harmless_ *= std::exp(-roundTrips / harmlessMemory);
        if (learns) {
            // Early in a run there is less to remember.
            const double age = std::max(toSeconds(now) / toSeconds(rtt), 1.0);
            usual_ = remembered_ / (memory_ * -std::expm1(-age / memory_));
        }
        remembered_ += 1;
        const bool fits = recent_ + 1 <= usual_ + threshold_ * std::sqrt(usual_) + harmless_;
        recent_ += fits ? 1 : 0;
        return fits;
    }

    /// So many more than the usual came, and brought next to no data. The like of them pass for a while.
    void excuse(double flows) { harmless_ += harmlessMargin * flows; }

private:
    // Together these make that while 200 round trips.
    static constexpr double harmlessMemory = 500;
    static constexpr double harmlessMargin = 1.5;

    double memory_;
    double threshold_;
    // SYNs, each fading with its age: the usual ones over a round trip, and all over `memory_` of those.
    double recent_ = 0;
    double remembered_ = 0;
    double usual_ = 0;  // Per round trip.
    double harmless_ = 0;
    Time last_{};
};

}  // namespace rcp
