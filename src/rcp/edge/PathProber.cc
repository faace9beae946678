#include "rcp/edge/PathProber.h"

#include <cmath>
#include <utility>

namespace rcp {
namespace {

constexpr int probesPerRound = 4;

// Edges that probed at the same instants would take each other's probes for a full link. Multiples of the golden
// ratio keep any number of them well apart.
Time phaseOf(int group, Time betweenPairs) {
    constexpr double goldenRatio = 1.618033988749895;
    return fromSeconds(std::fmod(group * goldenRatio, 1.0) * toSeconds(betweenPairs));
}

}  // namespace

PathProber::PathProber(const Parameters& edge, Time returnDelay, int group)
    : interval_(edge.time("probeInterval")),
      firstWait_(phaseOf(group, interval_ / 2)),
      gap_(edge.time("probeGap")),
      length_(edge.integer("probeLength")),
      sampleWeight_(edge.number("sampleWeight")),
      floorShare_(edge.number("demandFloor")),
      countsGapTraffic_(edge.text("demandFormula") == "gap"),
      returnDelay_(returnDelay) {
    if (2 * gap_ >= interval_) {
        throw InputError("probeGap must be less than half of probeInterval");
    }
}

Time PathProber::tick(Time now, const EdgeScheme::SendProbe& send) {
    if (firstWait_ > Time{}) {
        return now + std::exchange(firstWait_, Time{});
    }
    estimate(now);
    const int number = nextNumber_;
    nextNumber_ = (number + 1) % Probe::numbers;
    const auto step = static_cast<std::size_t>(number % probesPerRound);
    // A link that falls idle between the probes would pass for a full one.
    if (countsGapTraffic_ && step == 2 && known_.capacity > 0) {
        gap_ = std::min(gap_, Rate::bitsPerSecond(known_.capacity).timeFor(length_));
    }
    send({number, length_, step < 2});
    return now + std::array<Time, probesPerRound>{Time{}, interval_ / 2, gap_, interval_ / 2 - gap_}[step];
}

// A pair gives nothing if a probe is lost, or if one of another pair comes between.
void PathProber::probeArrived(Time now, int number) {
    const bool endsPair = number % 2 == 1 && number == lastNumber_ + 1 && now > lastArrival_;
    const double spacing = toSeconds(now - lastArrival_);
    lastNumber_ = number;
    lastArrival_ = now;
    if (!endsPair) {
        return;
    }
    // Eq. 6.5. Other traffic can only widen the spacing, so the highest value is the best.
    if (number % probesPerRound == 1) {
        measured_.capacity = std::max(measured_.capacity, static_cast<double>(length_ * bitsPerByte) / spacing);
    } else {
        smoothed_ += sampleWeight_ * (demandFrom(spacing) - smoothed_);
        measured_.demand = std::max(smoothed_, floorShare_ * measured_.capacity);
    }
    returning_.push({now + returnDelay_, measured_});
}

const PathProber::Estimate& PathProber::estimate(Time now) {
    for (; !returning_.empty() && returning_.front().first <= now; returning_.pop()) {
        known_ = returning_.front().second;
    }
    return known_;
}

double PathProber::demandFrom(double spacing) const {
    const auto bits = static_cast<double>(length_ * bitsPerByte);
    const double gap = toSeconds(gap_);
    if (countsGapTraffic_) {
        return (spacing * measured_.capacity - bits) / gap;
    }
    // Eqs. 6.6 and 6.7.
    return spacing > gap ? measured_.capacity - bits / (spacing - gap) : 0;
}

}  // namespace rcp
