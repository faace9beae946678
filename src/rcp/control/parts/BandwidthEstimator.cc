#include "rcp/control/parts/BandwidthEstimator.h"

#include <utility>

namespace rcp {
namespace {

/// A difference of times from a clock that goes round. std::remainder is slow, and seldom changes anything.
double onClock(double seconds) {
    return std::abs(seconds) < RapidFields::clockPeriod / 2 ? seconds
                                                            : std::remainder(seconds, RapidFields::clockPeriod);
}

}  // namespace
BandwidthEstimator::Settings::Settings(const Parameters& scheme)
    : decreaseFactor(scheme.number("decreaseFactor")),
      shortestExcursion(static_cast<std::size_t>(scheme.integer("shortestExcursion"))),
      takesRateBelow(scheme.flag("takesRateBelow")),
      resolution(scheme.number("delayResolution")) {}

void BandwidthEstimator::hear(Time now, const RapidFields& fields) {
    if (fields.streamLength < 2) {
        return;
    }
    // Only differences matter, so the two clocks need not agree.
    const double delay = toSeconds(now) - fields.sentAt;
    if (fields.position == 0) {
        probes_.clear();
        stream_ = fields.stream;
        firstDelay_ = delay;
    }
    if (fields.stream != stream_ || fields.position != probes_.size()) {
        return;
    }
    const double gap = onClock(fields.sentAt - std::exchange(lastSentAt_, fields.sentAt));
    probes_.push_back({onClock(delay - firstDelay_), fields.rate, std::abs(gap)});
    if (probes_.size() == fields.streamLength) {
        estimate_ = estimate(probes_);
        estimatedStream_ = stream_;
    }
}

// Each gap gets an estimate, and they are averaged over time. A gap in which the delay rises, within
// an excursion that ends, gets its own rate. All others get the rate at which the last excursion
// starts, if that does not end, or else the highest rate (footnote 7).
double BandwidthEstimator::estimate(const std::vector<Probe>& probes) const {
    double lasting = probes.back().rate;
    double congestedBits = 0;
    double congestedTime = 0;
    for (std::size_t start = 0; start + 1 < probes.size();) {
        const std::size_t end = rises(probes, start) ? excursionEnd(probes, start) : start + 1;
        if (end == probes.size()) {
            lasting = availableAt(probes, start);
            break;
        }
        const bool isExcursion = end - start >= settings_.shortestExcursion;
        for (std::size_t gap = start; isExcursion && gap < end; ++gap) {
            congestedBits += rises(probes, gap) ? 1 : 0;
            congestedTime += rises(probes, gap) ? 1 / probes[gap + 1].rate : 0;
        }
        start = isExcursion ? end : start + 1;
    }
    double time = 0;
    for (std::size_t i = 1; i < probes.size(); ++i) {
        time += 1 / probes[i].rate;
    }
    return (congestedBits + lasting * (time - congestedTime)) / time;
}

// A rise no larger than the rounding of two timestamps is none. Links that are too fast for that have finer clocks.
bool BandwidthEstimator::rises(const std::vector<Probe>& probes, std::size_t from) const {
    constexpr double ticksPerGap = 1000;
    const Probe& next = probes[from + 1];
    return next.delay - probes[from].delay > std::min(settings_.resolution, next.gap / ticksPerGap);
}

// An excursion ends where the delay has fallen back to a share of its peak. Returns the number of
// probes if it does not.
std::size_t BandwidthEstimator::excursionEnd(const std::vector<Probe>& probes, std::size_t start) const {
    double peak = 0;
    std::size_t end = start + 1;
    for (; end < probes.size(); ++end) {
        const double height = probes[end].delay - probes[start].delay;
        if (height <= peak / settings_.decreaseFactor) {
            break;
        }
        peak = std::max(peak, height);
    }
    return end;
}

// The gap after `start` is the first to build a queue, so its rate is already too high.
double BandwidthEstimator::availableAt(const std::vector<Probe>& probes, std::size_t start) const {
    if (start == 0) {
        return probes[1].rate / 2;
    }
    return probes[settings_.takesRateBelow ? start : start + 1].rate;
}

}  // namespace rcp
