#include "rcp/control/BinomialControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

BinomialControl::Settings::Settings(const Parameters& scheme)
    : alpha(scheme.number("alpha")),
      first{scheme.number("beta"), scheme.number("k"), scheme.number("l")},
      last{scheme.number("finalBeta"), scheme.number("finalK"), scheme.number("finalL")},
      driftSeconds(scheme.number("driftTime")),
      paces(scheme.flag("paced")),
      interval(paces ? scheme.number("randomization") : 0),
      correctsIncrease(scheme.flag("correctsIncrease")) {}

double BinomialControl::stretch(double window, double interval) {
    return 1 + (interval * std::sqrt(2 * window / (3 * M_PI)) + interval / 2) / (2 * window);
}

Time BinomialControl::delayAfterWait(const Context& context) {
    if (settings_.interval == 0) {
        return {};
    }
    return fromSeconds(toSeconds(context.rtt) / window_ * settings_.interval * random_->uniform());
}

void BinomialControl::established(const Context& context, bool synWasResent) {
    WindowControl::established(context, synWasResent);
    began_ = context.now;
}

void BinomialControl::sending(const Context& context, const Segment& /*segment*/) {
    if (settings_.paces) {
        const double x = settings_.interval * (2 * random_->uniform() - 1);
        const double gap = std::max(toSeconds(context.rtt) / window_ * (1 + x), 1 / picosecondsPerSecond);
        gapRate_ = Rate::of(static_cast<double>(context.segmentLength), gap);
    }
}

void BinomialControl::grow(const Context& context, const AckNews& /*news*/) {
    const double way = std::min(toSeconds(context.now - began_) / settings_.driftSeconds, 1.0);
    const auto between = [&](double Settings::Rule::*part) {
        return settings_.first.*part + way * (settings_.last.*part - settings_.first.*part);
    };
    rule_ = {between(&Settings::Rule::beta), between(&Settings::Rule::k), between(&Settings::Rule::l)};
    // §3.4: throughput goes with the root of α, and inversely with the RTT.
    const double longer = settings_.correctsIncrease ? stretch(window_, settings_.interval) : 1;
    window_ += longer * longer * settings_.alpha / (rule_.k == 0 ? window_ : std::pow(window_, rule_.k + 1));
}

void addBinomial(Registry& registry) {
    const auto make = [](const SenderInput& given) {
        const SenderScheme result = tcpFamily<BinomialControl>(given, BinomialControl::Settings(given.scheme),
                                                               std::make_shared<Random>(given.random));
        return given.scheme.flag("renoRecovery") ? withRenoRecovery(given, result) : result;
    };
    for (const char* name : {"binomial", "randomized", "paced"}) {
        registry.addSender(name, make);
    }
}

}  // namespace rcp
