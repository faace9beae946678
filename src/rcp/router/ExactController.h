#pragma once

#include "rcp/router/RateController.h"

namespace rcp {

/// App. F in floating point. Line numbers in the source are that appendix's.
class ExactController final : public RateController {
public:
    using RateController::RateController;

    void start(Rate capacity) override;
    void count(Bytes length, Time rtt) override;
    void update(const Link& link) override;
    void setRate(Rate rate) override { rate_ = rate; }

    Time interval() const override { return interval_; }
    Rate rate() const override { return rate_; }
    Time meanRtt() const override { return fromSeconds(meanRtt_); }

private:
    void averageRtt(Rate capacity);
    double changePerRtt(const Link& link, double delay) const;
    RateLaw::Inputs inputsOfLaw(const Link& link, double delay) const;
    void beginInterval();

    Rate rate_;           // R
    double meanRtt_ = 0;  // d, in seconds
    Time interval_{};     // T
    Bytes inputBytes_ = 0;
    Bytes lastBacklog_ = 0;
    double rttSum_ = 0;
    std::int64_t rttCount_ = 0;
};

}  // namespace rcp
