#include "rcp/router/ExactController.h"

namespace rcp {

void ExactController::start(Rate capacity) {
    rate_ = std::min(settings.initialRateShare, settings.eta) * capacity;
    meanRtt_ = toSeconds(settings.initialRtt);
    beginInterval();
}

// Line 8, then the floor and the cap of lines 9 to 12.
void ExactController::update(const Link& link) {
    // The interval may have been far longer than the true RTT, so it gives no step.
    if (rttCount_ > 0 && replacesGuess()) {
        meanRtt_ = rttSum_ / static_cast<double>(rttCount_);
        lastBacklog_ = link.backlog;
        beginInterval();
        return;
    }
    averageRtt(link.capacity);
    const double delay = std::max(meanRtt_, toSeconds(link.feedbackGap));
    rate_ = settings.law ? settings.law->next(inputsOfLaw(link, delay))
                         : (1 + toSeconds(interval_) / delay * changePerRtt(link, delay)) * rate_;
    const Rate floor = Rate::of(settings.minBytesPerRtt, delay);
    rate_ = std::min(std::max(rate_, floor), settings.eta / link.lowestShare * link.capacity);
    lastBacklog_ = link.backlog;
    beginInterval();
}

// Lines 2 to 7, and §3.5: the mean rises quickly and falls slowly, which keeps mixed RTTs stable.
void ExactController::averageRtt(Rate capacity) {
    if (rttCount_ == 0) {
        return;
    }
    const double sample = rttSum_ / static_cast<double>(rttCount_);
    double weight = toSeconds(interval_) / meanRtt_;
    if (settings.rttWeight > 0) {
        weight = settings.rttWeight;
    } else if (sample < meanRtt_) {
        weight *= std::min(rate_ / capacity, 1.0) * (sample / meanRtt_);
    }
    meanRtt_ = weight * sample + (1 - weight) * meanRtt_;
}

double ExactController::changePerRtt(const Link& link, double delay) const {
    const Rate input = Rate::of(inputBytes_, interval_);
    const Rate drain = Rate::of(static_cast<double>(link.backlog), delay);
    // Eq. 3.3.
    if (settings.knowsCapacity) {
        const Rate target = settings.eta * link.capacity;
        return (settings.alpha * (target - input) - settings.beta * drain) / target;
    }
    // Eq. 6.2: the queue's shrinking stands in for the spare capacity, and the input for the capacity.
    if (link.backlog == 0) {
        return settings.alpha * settings.idleGrowth;
    }
    const Rate spare = Rate::of(lastBacklog_ - link.backlog, interval_);
    return input.isZero() ? 0 : (settings.alpha * spare - settings.beta * drain) / input;
}

inline RateLaw::Inputs ExactController::inputsOfLaw(const Link& link, double delay) const {
    return {rate_.bps(),
            settings.eta * link.capacity.bps(),
            Rate::of(inputBytes_, interval_).bps(),
            static_cast<double>(link.backlog * bitsPerByte),
            toSeconds(interval_),
            delay,
            settings.alpha,
            settings.beta};
}

// Lines 13 to 16.
void ExactController::beginInterval() {
    interval_ = std::max(std::min(fromSeconds(meanRtt_), settings.maxUpdateInterval), Time{1});
    inputBytes_ = 0;
    rttSum_ = 0;
    rttCount_ = 0;
}

}  // namespace rcp
