#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/header/PiqiFields.h"
#include "rcp/sender/RateControl.h"

namespace rcp {

/// PIQI-RCP's source controller (Zhang Eqs. 7 to 9). It starts slowly, and closes in on the router's rate.
class PiqiControl final : public RateControl {
public:
    struct Settings {
        Settings(const Parameters& scheme, const Parameters& host);

        double tau1;
        double tau2;
        double initialWindow;
    };

    explicit PiqiControl(const Settings& settings) : settings_(settings) {}

    Rate pacingRate() const override { return Rate::bitsPerSecond(rate_); }
    Header header(const Context& context) const override;

    void established(const Context& context, bool synWasResent) override;
    void checkReady() const override;
    void feedback(const Context& context, const Header& header) override;
    void acknowledged(const Context& context, const AckNews& news) override;

private:
    void step(const Context& context);
    double gain(const Context& context, std::int64_t intervals) const;

    Settings settings_;
    double rate_ = 0;  // x
    PiqiFields heard_;
    PiqiFields last_;  // The feedback of the last step.
    Time lastStep_{};
};

}  // namespace rcp
