#pragma once

#include <array>

#include "rcp/base/Ring.h"
#include "rcp/edge/EdgeScheme.h"

namespace rcp {

/// Estimates a path's capacity and demand with two pairs of probes in each round (Chandrayana §6.2.2): an
/// expedited pair back to back, and half a round later an ordinary pair with a gap.
class PathProber {
public:
    /// In bit/s. The capacity is zero until a pair has come through.
    struct Estimate {
        double capacity = 0;
        double demand = 0;
    };

    /// The egress's estimates take `returnDelay` to reach the ingress. The number of the `group` sets the rounds'
    /// phase.
    PathProber(const Parameters& edge, Time returnDelay, int group);

    Time tick(Time now, const EdgeScheme::SendProbe& send);
    void probeArrived(Time now, int number);
    /// What the ingress knows.
    const Estimate& estimate(Time now);
    const Estimate& atEgress() const { return measured_; }

private:
    double demandFrom(double spacing) const;

    Time interval_;
    Time firstWait_;
    Time gap_;
    Bytes length_;
    double sampleWeight_;
    double floorShare_;
    bool countsGapTraffic_;
    Time returnDelay_;
    int nextNumber_ = 0;
    int lastNumber_ = -1;
    Time lastArrival_{};
    double smoothed_ = 0;
    Estimate measured_;
    Estimate known_;
    Ring<std::pair<Time, Estimate>> returning_;
};

}  // namespace rcp
