#pragma once

#include <algorithm>

#include "rcp/base/Parameters.h"
#include "rcp/sender/RttEstimator.h"

namespace rcp {

/// TCP's retransmission timer, by RFC 6298.
class RetransmissionTimer {
public:
    /// See ned/FlowGroup.ned.
    struct Settings {
        static Settings of(const Parameters& host) {
            return {host.time("minRto"), host.time("maxRto"), host.time("rtoWithoutSample"), host.time("minRtoMargin")};
        }

        Time shortest{};       ///< §2.4
        Time longest = never;  ///< §2.5
        Time withoutSample{};  ///< §5.7
        Time granularity{};    ///< G of §2
        Time leastMargin{};    ///< By which the timeout exceeds the RTT, whatever that is.
    };

    explicit RetransmissionTimer(const Settings& settings)
        : shortest_(settings.shortest),
          longest_(settings.longest),
          granularity_(settings.granularity),
          leastMargin_(settings.leastMargin) {
        setTimeout(settings.withoutSample);
    }

    Time timeout() const { return timeout_; }
    Time deadline() const { return deadline_; }
    bool isRunning() const { return deadline_ != never; }

    /// §2.2 to §2.4. The gains there are meant for one sample per round trip.
    [[gnu::noinline]] void addSample(Time rtt) {
        estimator_.add(rtt);
        // A host on a path of microseconds has a finer clock.
        constexpr int ticksPerRtt = 10;
        margin_ = std::max(
            {std::min(granularity_, estimator_.smoothed() / ticksPerRtt), 4 * estimator_.variation(), leastMargin_});
        setTimeout(estimator_.smoothed() + margin_);
    }

    /// For the RTTs between two samples. Slow start can double the RTT within one round trip, and a timer
    /// that knew only the average would then expire before a resend could be answered.
    void allowFor(Time rtt) { setTimeout(later(timeout_, rtt + margin_)); }

    /// §5.5.
    void backOff() { setTimeout(2 * timeout_); }

    void restart(Time now) { deadline_ = now + timeout_; }
    void stop() { deadline_ = never; }

private:
    void setTimeout(Time timeout) { timeout_ = later(earlier(timeout, longest_), shortest_); }

    RttEstimator estimator_;
    Time shortest_;
    Time longest_;
    Time granularity_;
    Time leastMargin_;
    Time margin_{};
    Time timeout_{};
    Time deadline_ = never;
};

}  // namespace rcp
