#pragma once

#include "rcp/router/RateController.h"

namespace rcp {

/// App. F in floating point. Line numbers in the source are that appendix's.
class ExactController final : public RateController {
public:
    explicit ExactController(Settings& given) : RateController(given), maxRtt_(given.maxRtt) {}

    void start(Rate capacity) override;
    /// Lines 18 to 21. An unknown RTT is 0 in §6.1 and all ones in App. F, so both are left out.
    void count(Bytes length, Time rtt) override {
        // Data and ACKs come in no order, so a branch on this would be mispredicted.
        const std::int64_t isKnown = static_cast<int>(rtt > Time::zero()) & static_cast<int>(rtt < maxRtt_);
        inputBytes_ += length;
        rttSum_ += toSeconds(isKnown * rtt);
        rttCount_ += isKnown;
    }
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

    Time maxRtt_;
    Bytes inputBytes_ = 0;
    double rttSum_ = 0;
    std::int64_t rttCount_ = 0;
    Rate rate_;           // R
    double meanRtt_ = 0;  // d, in seconds
    Time interval_{};     // T
    Bytes lastBacklog_ = 0;
};

}  // namespace rcp
