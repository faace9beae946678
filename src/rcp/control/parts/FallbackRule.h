#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/base/RecentPeak.h"
#include "rcp/sender/CongestionControl.h"

namespace rcp {

/// Dukkipati §6.2.2. An RCP router lowers its rate when its queue grows. So if the RTT doubles or a
/// packet is lost, and the rate does not drop, the queue is at a router without RCP.
class FallbackRule {
public:
    /// See ned/senders/RTcpSender.ned.
    struct Settings {
        explicit Settings(const Parameters& scheme)
            : rttFactor(scheme.number("fallbackRttFactor")),
              rateDrop(scheme.number("fallbackRateDrop")),
              patience(scheme.number("fallbackPatience")) {}

        double rttFactor;
        double rateDrop;
        double patience;
    };

    explicit FallbackRule(const Settings& settings) : settings_(settings) {}

    void sawRtt(Time now, Time sample, Time smoothed);
    void sawLoss(Time now, Time rtt) { suspect(now, rtt, Fallback::Loss); }
    void dismiss() { symptom_ = Fallback::None; }
    /// Only a rate can explain a symptom, so only a rate brings a verdict.
    Fallback sawRate(Time now, Rate rate, Time rtt);

private:
    void suspect(Time now, Time rtt, Fallback symptom);

    Settings settings_;
    RecentPeak peak_;
    Time baseRtt_ = never;
    Time explainedRtt_{};  // The RTT at the last doubling, until it has come down again.
    Fallback symptom_ = Fallback::None;
    Rate rateBefore_;
    Time verdictAt_{};
};

}  // namespace rcp
