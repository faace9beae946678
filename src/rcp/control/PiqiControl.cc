#include "rcp/control/PiqiControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

PiqiControl::Settings::Settings(const Parameters& scheme, const Parameters& host)
    : tau1(scheme.number("tau1")), tau2(scheme.number("tau2")), initialWindow(host.number("initialWindow")) {}

Header PiqiControl::header(const Context& context) const {
    return PiqiFields{context.hasRttSample ? toSeconds(context.rtt) : 0};
}

void PiqiControl::established(const Context& context, bool /*synWasResent*/) {
    rate_ = std::min(perRtt(context, settings_.initialWindow).bps(), last_.reverseRate);
}

void PiqiControl::checkReady() const {
    if (last_.reverseRate == 0) {
        throw InputError("a piqi flow got no rate in its handshake: its path needs at least one PiqiQueue");
    }
}

// The answer to a probe counts only if it brings a far better rate. Small steps in the middle of their gaps
// would pull the packets of many slow flows into bunches.
void PiqiControl::feedback(const Context& context, const Header& header) {
    const auto* fields = header.as<PiqiFields>();
    if (fields == nullptr || fields->reverseRate == 0) {
        return;
    }
    heard_ = *fields;
    if (heard_.reverseRate > 2 * rate_) {
        step(context);
    }
}

void PiqiControl::acknowledged(const Context& context, const AckNews& news) {
    RateControl::acknowledged(context, news);
    step(context);
}

// One step for each control interval of the router (§3.4).
void PiqiControl::step(const Context& context) {
    const bool isSameRouter = last_.reverseRate > 0 && heard_.reverseRouter == last_.reverseRouter;
    const int intervals = isSameRouter ? static_cast<std::uint16_t>(heard_.reverseInterval - last_.reverseInterval) : 1;
    if (intervals == 0) {
        return;
    }
    const double error = heard_.reverseRate - rate_;
    const double change = isSameRouter ? heard_.reverseRate - last_.reverseRate : 0;
    // A steep fall of the router's rate could take a slow flow below zero.
    const double floor = std::min(perRtt(context, 1).bps(), std::min(heard_.reverseRate, rate_));
    rate_ = std::max(rate_ + gain(context, intervals) * error + settings_.tau2 * change, floor);
    last_ = heard_;
    lastStep_ = context.now;
}

// A slow flow hears less often than once in a round trip, and makes up for the steps that it has missed.
double PiqiControl::gain(const Context& context, std::int64_t intervals) const {
    const std::int64_t steps = std::min(intervals, (context.now - lastStep_) / context.rtt);
    return steps > 1 ? 1 - std::pow(1 - settings_.tau1, steps) : settings_.tau1;
}

void addPiqi(Registry& registry) {
    const auto make = [](const SenderInput& given) {
        return overTcp<PiqiControl>(given, &PiqiFields::format, PiqiControl::Settings(given.scheme, given.host));
    };
    registry.addSender("piqi", make, &PiqiFields::format);
}

}  // namespace rcp
