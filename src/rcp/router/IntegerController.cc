#include "rcp/router/IntegerController.h"

#include "rcp/header/RcpWire.h"

namespace rcp {
namespace {

/// Gains, weights and shares are fixed-point numbers with this for 1.
constexpr std::int64_t one = std::int64_t{1} << 24U;
constexpr std::int64_t largestRegister = std::numeric_limits<std::uint32_t>::max();

std::int64_t fixed(double value) {
    return std::llrint(std::min(value, 1e6) * static_cast<double>(one));
}

/// a × b / divisor to the nearest integer. It saturates low enough for two results to be added.
std::int64_t scaled(std::int64_t a, std::int64_t b, std::int64_t divisor) {
    constexpr __int128_t largest = std::numeric_limits<std::int64_t>::max() / 4;
    const __int128_t product = static_cast<__int128_t>(a) * b;
    const __int128_t half = (product < 0 ? -divisor : divisor) / 2;
    return static_cast<std::int64_t>(std::clamp((product + half) / divisor, -largest, largest));
}

std::uint32_t toRegister(std::int64_t value) {
    return static_cast<std::uint32_t>(std::min(value, largestRegister));
}

}  // namespace

IntegerController::IntegerController(Settings& given, std::int64_t fractionBits)
    : RateController(given), unit_(std::int64_t{1} << fractionBits) {}

void IntegerController::start(Rate capacity) {
    const std::int64_t share = fixed(std::min(settings.initialRateShare, settings.eta));
    rate_ = std::max(scaled(wire::rateField(capacity) * unit_, share, one), unit_);
    meanRtt_ = wire::rttField(settings.initialRtt) * unit_;
    beginInterval();
}

void IntegerController::count(Bytes length, Time rtt) {
    inputBytes_ = toRegister(inputBytes_ + length);
    const std::uint16_t field = wire::rttField(rtt);
    // Once the sum is full the count stops too, so that their ratio stays a mean.
    const bool hasRoom = std::int64_t{rttSum_} + field <= largestRegister;
    if (wire::rttOf(field) > Time::zero() && wire::rttOf(field) < settings.maxRtt && hasRoom) {
        rttSum_ += field;
        ++rttCount_;
    }
}

void IntegerController::update(const Link& link) {
    const std::int64_t capacity = wire::rateField(link.capacity) * unit_;
    const std::int64_t target = std::max(scaled(capacity, fixed(settings.eta), one), unit_);
    const std::uint32_t backlog = toRegister(link.backlog);
    if (rttCount_ > 0 && replacesGuess()) {
        meanRtt_ = scaled(rttSum_, unit_, rttCount_);
        lastBacklog_ = backlog;
        beginInterval();
        return;
    }
    averageRtt(capacity);
    const std::int64_t gap = std::chrono::duration_cast<std::chrono::milliseconds>(link.feedbackGap).count();
    const std::int64_t delay = std::max(meanRtt_, gap * unit_);
    rate_ += scaled(rate_, scaled(changePerRtt(target, backlog, delay), interval_ * unit_, delay), one);

    // A header cannot carry less than one unit, since zero means no rate.
    const std::int64_t floor = std::max(scaled(std::llrint(settings.minBytesPerRtt), unit_ * unit_, delay), unit_);
    const std::int64_t cap = scaled(target, one, std::max<std::int64_t>(fixed(link.lowestShare), 1));
    rate_ = std::min({std::max(rate_, floor), cap, largestRegister * unit_});
    lastBacklog_ = backlog;
    beginInterval();
}

void IntegerController::setRate(Rate rate) {
    rate_ = wire::rateField(rate) * unit_;
}

Rate IntegerController::rate() const {
    return wire::rateOf(toRegister(scaled(rate_, 1, unit_)));
}

Time IntegerController::meanRtt() const {
    return Time{scaled(meanRtt_, Time(std::chrono::milliseconds(1)).count(), unit_)};
}

Rate IntegerController::representable(Rate rate) const {
    return wire::rateOf(wire::rateField(rate));
}

void IntegerController::averageRtt(std::int64_t capacity) {
    if (rttCount_ == 0) {
        return;
    }
    const std::int64_t sample = scaled(rttSum_, unit_, rttCount_);
    std::int64_t weight = std::min(scaled(interval_ * unit_, one, meanRtt_), one);
    if (settings.rttWeight > 0) {
        weight = fixed(settings.rttWeight);
    } else if (sample < meanRtt_) {
        weight = scaled(scaled(weight, std::min(rate_, capacity), capacity), sample, meanRtt_);
    }
    meanRtt_ += scaled(sample - meanRtt_, weight, one);
}

// As in ExactController: Eq. 3.3, or else Eq. 6.2.
std::int64_t IntegerController::changePerRtt(std::int64_t target, std::int64_t backlog, std::int64_t delay) const {
    const std::int64_t input = scaled(inputBytes_, unit_, interval_);
    if (!settings.knowsCapacity && backlog == 0) {
        return fixed(settings.alpha * settings.idleGrowth);
    }
    const std::int64_t spare =
        settings.knowsCapacity ? target - input : scaled(lastBacklog_ - backlog, unit_, interval_);
    const std::int64_t divisor = settings.knowsCapacity ? target : input;
    const std::int64_t drain = scaled(backlog * unit_, unit_, delay);
    return divisor == 0 ? 0
                        : scaled(fixed(settings.alpha), spare, divisor) - scaled(fixed(settings.beta), drain, divisor);
}

void IntegerController::beginInterval() {
    interval_ = static_cast<std::uint16_t>(
        std::clamp<std::int64_t>(meanRtt_ / unit_, 1, wire::rttField(settings.maxUpdateInterval)));
    inputBytes_ = rttSum_ = rttCount_ = 0;
}

}  // namespace rcp
