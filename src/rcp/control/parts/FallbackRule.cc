#include "rcp/control/parts/FallbackRule.h"

namespace rcp {

// A long queue takes a while to drain, so one doubling is judged once, and then only a further one.
void FallbackRule::sawRtt(Time now, Time sample, Time smoothed) {
    baseRtt_ = std::min(baseRtt_, sample);
    const auto hasGrownFrom = [&](Time earlier) {
        return toSeconds(smoothed) >= settings_.rttFactor * toSeconds(earlier);
    };
    if (!hasGrownFrom(baseRtt_)) {
        explainedRtt_ = Time::zero();
    } else if (hasGrownFrom(explainedRtt_)) {
        explainedRtt_ = smoothed;
        suspect(now, smoothed, Fallback::Rtt);
    }
}

// The drop may have come before the symptom, since a router acts as soon as its queue starts to grow.
Fallback FallbackRule::sawRate(Time now, Rate rate, Time rtt) {
    peak_.add(now, rate, 2 * rtt);
    rateBefore_ = std::max(rateBefore_, peak_.value());
    if (rate < (1 - settings_.rateDrop) * rateBefore_) {
        symptom_ = Fallback::None;
    }
    return now >= verdictAt_ ? symptom_ : Fallback::None;
}

void FallbackRule::suspect(Time now, Time rtt, Fallback symptom) {
    if (symptom_ == Fallback::None) {
        symptom_ = symptom;
        rateBefore_ = peak_.value();
        verdictAt_ = now + fromSeconds(settings_.patience * toSeconds(rtt));
    }
}

}  // namespace rcp
