#include "rcp/router/RcpRouter.h"

#include <algorithm>

namespace rcp {

RcpRouter::Settings::Settings(const Parameters& parameters)
    : alpha(parameters.number("alpha")),
      beta(parameters.number("beta")),
      eta(parameters.number("eta")),
      initialRateShare(parameters.number("initialRateShare")),
      minBytesPerRtt(parameters.number("minBytesPerRtt")),
      initialRtt(parameters.time("initialRtt")),
      maxUpdateInterval(parameters.time("maxUpdateInterval")),
      maxRtt(parameters.time("maxRtt")) {}

Time RcpRouter::start(Time now, const LinkState& link) {
    rate_ = std::min(settings_.initialRateShare, settings_.eta) * link.capacity;
    meanRtt_ = toSeconds(settings_.initialRtt);
    return beginInterval(now);
}

Time RcpRouter::tick(Time now, const LinkState& link) {
    // A link that is down has no capacity to share; the rate waits for its return.
    if (!link.capacity.isZero()) {
        averageRtt(link.capacity);
        updateRate(link);
    }
    return beginInterval(now);
}

// Lines 18 to 21. An unknown RTT is 0 in §6.1 and all ones in App. F, so both are left out.
void RcpRouter::arrive(const PacketView& packet) {
    inputBytes_ += packet.length;
    const Time rtt = packet.header.rtt;
    if (packet.headerKind == HeaderKind::Rcp && rtt > Time::zero() && rtt < settings_.maxRtt) {
        rttSum_ += toSeconds(rtt);
        ++rttCount_;
    }
}

// Lines 22 and 23.
bool RcpRouter::depart(PacketView& packet) {
    Rate& carried = packet.header.rate;
    if (packet.headerKind != HeaderKind::Rcp || !(carried.isZero() || rate_ < carried)) {
        return false;
    }
    carried = rate_;
    return true;
}

void RcpRouter::report(const Gauge& gauge) const {
    gauge("fairRate", rate_.bps());
    gauge("meanRtt", meanRtt_);
}

// Lines 2 to 7, and §3.5: the mean rises quickly and falls slowly, which keeps mixed RTTs stable.
void RcpRouter::averageRtt(Rate capacity) {
    if (rttCount_ == 0) {
        return;
    }
    const double sample = rttSum_ / static_cast<double>(rttCount_);
    double weight = toSeconds(interval_) / meanRtt_;
    if (sample < meanRtt_) {
        weight *= std::min(rate_ / capacity, 1.0) * (sample / meanRtt_);
    }
    meanRtt_ = weight * sample + (1 - weight) * meanRtt_;
}

// Line 8, which is Eq. 3.3, then the floor and the cap of lines 9 to 12.
void RcpRouter::updateRate(const LinkState& link) {
    const Rate target = settings_.eta * link.capacity;
    const Rate input = Rate::of(inputBytes_, interval_);
    const Rate drain = Rate::of(static_cast<double>(link.backlog), meanRtt_);
    const Rate change = settings_.alpha * (target - input) - settings_.beta * drain;
    rate_ = (1 + toSeconds(interval_) / meanRtt_ * (change / target)) * rate_;

    const Rate floor = Rate::of(settings_.minBytesPerRtt, meanRtt_);
    rate_ = std::min(std::max(rate_, floor), target);
}

// Lines 13 to 17.
Time RcpRouter::beginInterval(Time now) {
    interval_ = std::clamp(fromSeconds(meanRtt_), Time{1}, std::max(settings_.maxUpdateInterval, Time{1}));
    inputBytes_ = 0;
    rttSum_ = 0;
    rttCount_ = 0;
    return now + interval_;
}

}  // namespace rcp
