#include "rcp/router/PiqiRouter.h"

#include <utility>

#include "rcp/header/PiqiFields.h"

namespace rcp {

PiqiRouter::PiqiRouter(const Parameters& queue, Random random)
    : interval_(queue.time("controlInterval")),
      initialRateShare_(queue.number("initialRateShare")),
      minBytesPerRtt_(queue.number("minBytesPerRtt")),
      feedbackGap_(queue.number("bytesPerFeedback")),
      id_(static_cast<std::uint16_t>(random.uniform() * 0x1p16)),
      hasGuessedRtt_(queue.flag("learnsRtt")),
      meanRtt_(queue.number("initialRtt")) {
    reconfigure(queue);
}

Time PiqiRouter::start(Time now, const LinkState& link) {
    rate_ = std::min(initialRateShare_, gamma_) * link.capacity;
    return now + interval_;
}

Time PiqiRouter::tick(Time now, const LinkState& link) {
    const double period = toSeconds(interval_);
    if (rttCount_ > 0) {
        const double weight = std::exchange(hasGuessedRtt_, false) ? 1 : period / (period + meanRtt_);
        meanRtt_ += weight * (rttSum_ / rttCount_ - meanRtt_);
    }
    if (!link.capacity.isZero()) {
        const Rate target = gamma_ * link.capacity;
        const double error = 1 - Rate::of(inputBytes_, interval_) / target;
        const Time gap = feedbackGap_.update(interval_, fromSeconds(meanRtt_), rate_, link.capacity);
        const double delay = std::max(meanRtt_, toSeconds(gap));
        const double kappa = alpha_ * period / (period + delay);
        rate_ = (1 + kappa * (error + lastError_)) * rate_;
        rate_ = std::min(std::max(rate_, Rate::of(minBytesPerRtt_, delay)), target);
        lastError_ = error;
    }
    ++intervalNumber_;
    inputBytes_ = 0;
    rttSum_ = rttCount_ = 0;
    return now + interval_;
}

std::size_t PiqiRouter::arrive(Time /*now*/, PacketView& packet, const LinkState& /*link*/) {
    inputBytes_ += packet.length;
    const auto* header = packet.header.as<PiqiFields>();
    feedbackGap_.count(header != nullptr ? packet.length : 0);
    if (header != nullptr && header->rtt > 0) {
        rttSum_ += header->rtt;
        ++rttCount_;
    }
    return 0;
}

bool PiqiRouter::depart(Time /*now*/, PacketView& packet, const LinkState& /*link*/) {
    auto* header = packet.header.as<PiqiFields>();
    if (header == nullptr || (header->rate > 0 && header->rate <= rate_.bps())) {
        return false;
    }
    header->rate = rate_.bps();
    header->router = id_;
    header->interval = intervalNumber_;
    return true;
}

void PiqiRouter::reconfigure(const Parameters& queue) {
    alpha_ = queue.number("alpha");
    gamma_ = queue.number("gamma");
}

void PiqiRouter::report(Time /*now*/, const LinkState& /*link*/, const Gauge& gauge) {
    gauge("fairRate", rate_.bps());
    gauge("meanRtt", meanRtt_);
}

}  // namespace rcp
