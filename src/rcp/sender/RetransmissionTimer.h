#pragma once

#include <algorithm>

#include "rcp/sender/RttEstimator.h"

namespace rcp {

/// TCP's retransmission timer, by RFC 6298.
class RetransmissionTimer {
public:
    static constexpr Time maxTimeout = std::chrono::seconds(60);  // §2.5
    /// §5.7: the timeout until there is a sample, after a handshake that needed a resend.
    static constexpr Time timeoutWithoutSample = std::chrono::seconds(3);
    /// G of §2: the tick of a common kernel.
    static constexpr Time granularity = std::chrono::milliseconds(1);

    explicit RetransmissionTimer(Time minTimeout)
        : minTimeout_(minTimeout), timeout_(std::max(minTimeout, timeoutWithoutSample)) {}

    Time timeout() const { return timeout_; }
    Time deadline() const { return deadline_; }
    bool isRunning() const { return deadline_ != never; }

    /// §2.2 to §2.4. The gains there are meant for one sample per round trip.
    void addSample(Time rtt) {
        estimator_.add(rtt);
        setTimeout(estimator_.smoothed() + std::max(granularity, 4 * estimator_.variation()));
    }

    /// §5.5.
    void backOff() { setTimeout(2 * timeout_); }
    void restart(Time now) { deadline_ = now + timeout_; }
    void stop() { deadline_ = never; }

private:
    void setTimeout(Time timeout) { timeout_ = std::max(std::min(timeout, maxTimeout), minTimeout_); }

    RttEstimator estimator_;
    Time minTimeout_;
    Time timeout_;
    Time deadline_ = never;
};

}  // namespace rcp
