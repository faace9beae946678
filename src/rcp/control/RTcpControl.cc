#include "rcp/control/RTcpControl.h"

#include "rcp/control/parts/RcpHeaders.h"
#include "rcp/registry/Registry.h"

namespace rcp {

RTcpControl::RTcpControl(const std::optional<FallbackRule::Settings>& rule, double initialWindow,
                         std::uint8_t trafficClass)
    : tcp_(WindowControl::Start(initialWindow)), trafficClass_(trafficClass) {
    if (rule) {
        rule_.emplace(*rule);
    }
}

void RTcpControl::established(const Context& context, bool synWasResent) {
    tcp_.established(context, synWasResent);
    if (rate_.isZero()) {
        fallback_ = Fallback::NoRate;
    } else if (rule_ && !synWasResent) {
        rule_->sawRtt(context.now, context.rtt, context.rtt);
    }
}

void RTcpControl::feedback(const Context& context, const Header& header) {
    if (hasFallenBack() || echoedRate(header).isZero()) {
        return;
    }
    rate_ = echoedRate(header);
    // Rounded up, so that the window leaves the pace to the pacer.
    const double segments = rate_.bytesIn(context.rtt) / static_cast<double>(context.segmentLength);
    window_ = std::max(std::ceil(segments), 1.0);
    // TCP sends a segment in each round trip or more, so for a slower flow it would be no retreat.
    if (rule_ && segments < 1) {
        rule_->dismiss();
    }
    fallback_ = rule_ ? rule_->sawRate(context.now, rate_, context.rtt) : Fallback::None;
    if (hasFallenBack()) {
        // There is a queue that RCP does not see, so TCP starts as it would after a loss.
        tcp_.takeOver(std::min(window_, static_cast<double>(context.flight)));
    }
}

void RTcpControl::acknowledged(const Context& context, const AckNews& news) {
    if (hasFallenBack()) {
        tcp_.acknowledged(context, news);
    } else if (rule_ && news.rtt > Time::zero()) {
        rule_->sawRtt(context.now, news.rtt, context.rtt);
    }
}

void RTcpControl::lost(const Context& context) {
    if (hasFallenBack()) {
        tcp_.lost(context);
    } else if (rule_) {
        rule_->sawLoss(context.now, context.rtt);
    }
}

// Silence brings no rate, so the flow waits with one segment until the next ACK does.
void RTcpControl::timedOut(const Context& context, bool again) {
    window_ = 1;
    if (hasFallenBack()) {
        tcp_.timedOut(context, again);
    } else if (rule_) {
        rule_->sawLoss(context.now, context.rtt);
    }
}

void addRTcp(Registry& registry) {
    const auto make = [](const SenderInput& given) {
        const auto rule =
            given.scheme.flag("fallback") ? std::optional(FallbackRule::Settings(given.scheme)) : std::nullopt;
        return overTcp<RTcpControl>(given, &RcpFields::format, rule, given.host.number("initialWindow"),
                                    trafficClassOf(given.scheme));
    };
    registry.addSender("r-tcp", make, &RcpFields::format);
}

}  // namespace rcp
