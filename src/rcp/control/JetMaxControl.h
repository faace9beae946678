#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/header/JetMaxFields.h"
#include "rcp/sender/RateControl.h"

namespace rcp {

/// JetMax's sender (Zhang Eq. 3 and §3.4). It follows the fair rate of one router, changes to another
/// when that is more congested, and has each rise approved by all of them first.
class JetMaxControl final : public RateControl {
public:
    struct Settings {
        Settings(const Parameters& scheme, const Parameters& host);

        double tau;
        Time switchDelay;
        double minRate;
        double initialWindow;
    };

    explicit JetMaxControl(const Settings& settings) : settings_(settings) {}

    Rate pacingRate() const override { return Rate::bitsPerSecond(rate_); }
    Header header(const Context& context) const override;

    void established(const Context& context, bool synWasResent) override;
    void checkReady() const override;
    void feedback(const Context& context, const Header& header) override;
    void acknowledged(const Context& context, const AckNews& news) override;

private:
    void step(Time now);
    void switchBottleneck(Time now);

    Settings settings_;
    double rate_ = 0;      // x
    double proposal_ = 0;  // Never below it.
    std::uint8_t bottleneck_ = 0;
    JetMaxFields heard_;
    Time stepsFrom_{};  // Only the answer to a packet sent after this counts.
};

}  // namespace rcp
