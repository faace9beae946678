#include "rcp/control/RapidControl.h"

#include "rcp/control/parts/BandwidthEstimator.h"
#include "rcp/registry/Registry.h"

namespace rcp {
namespace {

constexpr double slowStartRatio = 2;

}  // namespace

RapidControl::Settings::Settings(const Parameters& scheme)
    : streamLength(scheme.integer("streamLength")),
      ratio(scheme.number("rateRatio")),
      tau(scheme.number("tau")),
      initialRate(scheme.number("initialRate")),
      minRate(scheme.number("minRate")),
      slowStartLength(scheme.integer("slowStartStreamLength")) {}

double RapidControl::firstRate(double meanRate, std::int64_t length, double ratio) {
    const auto gaps = static_cast<double>(length - 1);
    return meanRate * (1 - std::pow(ratio, -gaps)) / (gaps * (1 - 1 / ratio));
}

// §III-A5: in slow start one stream goes in each round trip.
double RapidControl::window() const {
    const bool awaitsEstimate = slowStartLength_ > 0 && stream_.isOver() && lastEstimated_ != stream_.number;
    return awaitsEstimate ? 1 : RateControl::window();
}

// Footnote 6: the gap between two streams is that of the mean rate.
Rate RapidControl::pacingRate() const {
    return Rate::bitsPerSecond(stream_.isOver() ? meanRate_ : stream_.nextRate);
}

Header RapidControl::header(const Context& context) const {
    RapidFields fields;
    if (stream_.length > 0) {
        fields.sentAt = std::fmod(toSeconds(context.now), RapidFields::clockPeriod);
        fields.rate = stream_.lastRate;
        fields.stream = static_cast<std::uint16_t>(stream_.number);
        fields.position = static_cast<std::uint16_t>(stream_.sent - 1);
        fields.streamLength = static_cast<std::uint16_t>(stream_.length);
    }
    return fields;
}

void RapidControl::checkReady() const {
    if (!peerEstimates_) {
        throw InputError("a rapid flow needs a receiver whose protocol is rapid too");
    }
}

// §III-A3, and footnote 10: a fall is not filtered.
void RapidControl::feedback(const Context& /*context*/, const Header& header) {
    const auto* fields = header.as<RapidFields>();
    peerEstimates_ = peerEstimates_ || fields != nullptr;
    if (fields == nullptr || fields->estimate == 0) {
        return;
    }
    // The header's numbers go round, and a fast path holds more streams than that. Estimates come in order.
    lastHeard_ += static_cast<std::uint16_t>(fields->estimatedStream - lastHeard_);
    if (lastHeard_ <= lastEstimated_) {
        return;
    }
    lastEstimated_ = lastHeard_;
    estimate_ = std::max(fields->estimate, settings_.minRate);
    if (slowStartLength_ > 0) {
        takeSlowStartEstimate(estimate_);
    } else {
        meanRate_ = std::min(meanRate_, estimate_);
    }
}

void RapidControl::sending(const Context& context, const Segment& segment) {
    if (isRecovering_ || segment.isResend) {
        stream_.length = 0;
        return;
    }
    if (stream_.isOver()) {
        beginStream(context, segment.waiting);
    } else {
        stream_.lastRate = stream_.nextRate;
        stream_.nextRate *= stream_.ratio;
    }
    ++stream_.sent;
}

void RapidControl::acknowledged(const Context& context, const AckNews& news) {
    RateControl::acknowledged(context, news);
    isRecovering_ = context.inRecovery;
}

void RapidControl::lost(const Context& /*context*/) {
    backOff();
    isRecovering_ = true;
}

void RapidControl::timedOut(const Context& context, bool again) {
    RateControl::timedOut(context, again);
    if (!again) {
        backOff();
    }
    isRecovering_ = false;
}

void RapidControl::beginStream(const Context& context, Sequence waiting) {
    const std::int64_t number = stream_.number + 1;
    if (slowStartLength_ > 0) {
        // Table IV: each stream starts one step above the last one's end.
        const double first = estimate_ > 0 ? slowStartRatio * meanRate_ : meanRate_;
        stream_ = {number, std::min(slowStartLength_, waiting), 0, slowStartRatio, meanRate_, first};
        return;
    }
    // Eq. 6.
    if (estimate_ > meanRate_) {
        const Time duration = meanRate().timeFor(settings_.streamLength * context.segmentLength);
        meanRate_ += std::min(toSeconds(duration) / settings_.tau, 1.0) * (estimate_ - meanRate_);
    }
    // Footnote 5.
    const std::int64_t length = std::min(settings_.streamLength, waiting);
    stream_ = {number, length > 2 ? length : 0, 0, settings_.ratio, meanRate_, meanRate_};
    if (length > 2) {
        stream_.nextRate = firstRate(meanRate_, length, settings_.ratio);
    }
}

// The header's rates are rounded, so "below the highest" needs a margin.
void RapidControl::takeSlowStartEstimate(double estimate) {
    const bool foundLimit = estimate < 0.99 * stream_.lastRate;
    slowStartLength_ = foundLimit ? 0 : std::min(2 * slowStartLength_, settings_.slowStartLength);
    meanRate_ = estimate;
}

// §III-A6. Streams that were under way tell of the time before the loss.
void RapidControl::backOff() {
    meanRate_ = estimate_ = std::max(meanRate_ / 2, settings_.minRate);
    slowStartLength_ = 0;
    stream_.length = 0;
    lastEstimated_ = stream_.number;
}

void addRapid(Registry& registry) {
    const auto make = [](const SenderInput& given) {
        SenderScheme result = overTcp<RapidControl>(given, &RapidFields::format, RapidControl::Settings(given.scheme));
        result.makeEcho = [settings = BandwidthEstimator::Settings(given.scheme)] {
            return makeEcho<RapidFields, BandwidthEstimator>(settings);
        };
        return result;
    };
    registry.addSender("rapid", make, &RapidFields::format);
}

}  // namespace rcp
