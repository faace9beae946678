#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/header/RapidFields.h"
#include "rcp/sender/RateControl.h"

namespace rcp {

/// RAPID's sender (Konda and Kaur §III). It sends probe streams, whose gaps try a range of rates,
/// and sets their mean rate by the receiver's estimate of the available bandwidth.
class RapidControl final : public RateControl {
public:
    struct Settings {
        explicit Settings(const Parameters& scheme);

        std::int64_t streamLength;  ///< N
        double ratio;               ///< m
        double tau;
        double initialRate;
        double minRate;
        std::int64_t slowStartLength;  ///< The longest stream in slow start.
    };

    explicit RapidControl(const Settings& settings) : settings_(settings), meanRate_(settings.initialRate) {}

    /// r_1 of Eq. 5.
    static double firstRate(double meanRate, std::int64_t length, double ratio);

    double window() const override;
    Rate pacingRate() const override;
    Rate meanRate() const override { return Rate::bitsPerSecond(meanRate_); }
    Header header(const Context& context) const override;

    void checkReady() const override;
    void feedback(const Context& context, const Header& header) override;
    void sending(const Context& context, const Segment& segment) override;
    void acknowledged(const Context& context, const AckNews& news) override;
    void lost(const Context& context) override;
    void timedOut(const Context& context, bool again) override;

private:
    struct Stream {
        std::int64_t number = 0;
        std::int64_t length = 0;
        std::int64_t sent = 0;
        double ratio = 1;
        double lastRate = 0;  // Of the gap before the packet sent last.
        double nextRate = 0;

        bool isOver() const { return sent >= length; }
    };

    void beginStream(const Context& context, Sequence waiting);
    void takeSlowStartEstimate(double estimate);
    void backOff();

    Settings settings_;
    double meanRate_;      // r_avg; in slow start, the highest rate found good so far
    double estimate_ = 0;  // ABest
    Stream stream_;
    std::int64_t slowStartLength_ = 2;  // Zero once that is over.
    std::int64_t lastHeard_ = 0;
    std::int64_t lastEstimated_ = 0;  // Estimates of this stream and earlier ones are old news.
    bool isRecovering_ = false;
    bool peerEstimates_ = false;
};

}  // namespace rcp
