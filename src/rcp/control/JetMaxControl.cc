#include "rcp/control/JetMaxControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

JetMaxControl::Settings::Settings(const Parameters& scheme, const Parameters& host)
    : tau(scheme.number("tau")),
      switchDelay(scheme.time("switchDelay")),
      minRate(scheme.number("minRate")),
      initialWindow(host.number("initialWindow")) {}

Header JetMaxControl::header(const Context& context) const {
    JetMaxFields fields;
    fields.bottleneck = bottleneck_;
    fields.proposedRate = static_cast<float>(proposal_);
    // A SYN has no rate yet, and responds to no router, so none counts its interval.
    constexpr float endless = std::numeric_limits<float>::max();
    fields.interval = rate_ > 0 ? static_cast<float>(toSeconds(pacingRate().timeFor(context.segmentLength))) : endless;
    return fields;
}

void JetMaxControl::established(const Context& context, bool /*synWasResent*/) {
    const double wanted = std::min<double>(perRtt(context, settings_.initialWindow).bps(), heard_.reverseRate);
    rate_ = std::max(wanted, settings_.minRate);
    switchBottleneck(context.now);
}

void JetMaxControl::checkReady() const {
    if (bottleneck_ == 0) {
        throw InputError("a jetmax flow got no rate in its handshake: its path needs at least one JetMaxQueue");
    }
}

void JetMaxControl::feedback(const Context& /*context*/, const Header& header) {
    if (const auto* fields = header.as<JetMaxFields>(); fields != nullptr && fields->isPureAck()) {
        heard_ = *fields;
    } else if (fields != nullptr && bottleneck_ == 0) {
        heard_ = *fields;
        heard_.proposedRate = 0;
    }
}

void JetMaxControl::acknowledged(const Context& context, const AckNews& news) {
    RateControl::acknowledged(context, news);
    if (news.rtt > Time::zero() && context.now - news.rtt > stepsFrom_ && heard_.reverseSuggested != 0) {
        step(context.now);
    }
}

// Eq. 3. A fall takes effect at once, and a rise as far as it is approved a round trip later.
void JetMaxControl::step(Time now) {
    const bool switches = heard_.reverseSuggested != bottleneck_;
    if (!switches) {
        rate_ = std::clamp<double>(heard_.proposedRate, rate_, proposal_);
    }
    proposal_ = std::max(rate_ - settings_.tau * (rate_ - heard_.reverseRate), settings_.minRate);
    rate_ = std::min(rate_, proposal_);
    stepsFrom_ = now;
    if (switches) {
        switchBottleneck(now);
    }
}

// Until the router has counted the flow for a whole interval, its fair rate is not meant for it.
void JetMaxControl::switchBottleneck(Time now) {
    bottleneck_ = heard_.reverseSuggested;
    proposal_ = rate_;
    stepsFrom_ = now + settings_.switchDelay;
}

void addJetMax(Registry& registry) {
    const auto make = [](const SenderInput& given) {
        return overTcp<JetMaxControl>(given, &JetMaxFields::format, JetMaxControl::Settings(given.scheme, given.host));
    };
    registry.addSender("jetmax", make, &JetMaxFields::format);
}

}  // namespace rcp
