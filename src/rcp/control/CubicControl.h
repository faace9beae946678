#pragma once

#include "rcp/sender/WindowControl.h"

namespace rcp {

/// CUBIC, by RFC 9438, with the slow start of RFC 5681.
class CubicControl final : public WindowControl {
public:
    struct Settings {
        explicit Settings(const Parameters& scheme)
            : c(scheme.number("c")), beta(scheme.number("beta")), fastConvergence(scheme.flag("fastConvergence")) {}

        double c;
        double beta;
        bool fastConvergence;
    };

    CubicControl(const Start& start, const Settings& settings) : WindowControl(start), settings_(settings) {}

    void timedOut(const Context& context, bool again) override;
    void resumed() override;

private:
    void grow(const Context& context, const AckNews& news) override;
    double backOff(double used) override;
    void beginEpoch(Time now);
    double cubicWindow(Time sinceEpoch) const;

    Settings settings_;
    Time epoch_ = never;       // t_epoch
    double maxWindow_ = 0;     // W_max
    double priorWindow_ = 0;   // cwnd_prior
    double renoWindow_ = 0;    // W_est
    double secondsToMax_ = 0;  // K
};

}  // namespace rcp
