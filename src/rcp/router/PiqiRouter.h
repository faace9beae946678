#pragma once

#include "rcp/base/Random.h"
#include "rcp/router/FeedbackGap.h"
#include "rcp/router/RouterScheme.h"

namespace rcp {

/// PIQI-RCP's router (Zhang Eq. 6): a PI controller on the input rate alone. See ned/PiqiQueue.ned.
class PiqiRouter final : public RouterScheme {
public:
    PiqiRouter(const Parameters& queue, Random random);

    Time start(Time now, const LinkState& link) override;
    Time tick(Time now, const LinkState& link) override;
    std::size_t arrive(Time now, PacketView& packet, const LinkState& link) override;
    bool depart(Time now, PacketView& packet, const LinkState& link) override;
    void reconfigure(const Parameters& queue) override;
    void report(Time now, const LinkState& link, const Gauge& gauge) override;

private:
    double alpha_ = 0;
    double gamma_ = 0;
    Time interval_;  // T
    double initialRateShare_;
    double minBytesPerRtt_;
    FeedbackGap feedbackGap_;
    std::uint16_t id_;
    std::uint16_t intervalNumber_ = 0;
    bool hasGuessedRtt_;
    Rate rate_;       // R
    double meanRtt_;  // d, in seconds
    double lastError_ = 0;
    Bytes inputBytes_ = 0;
    double rttSum_ = 0;
    double rttCount_ = 0;
};

}  // namespace rcp
