#pragma once

#include "rcp/sender/WindowControl.h"

namespace rcp {

/// HighSpeed TCP, by RFC 3649.
class HighSpeedControl final : public WindowControl {
public:
    /// The two points of the response function (§5), and what follows from them (§7).
    struct Settings {
        explicit Settings(const Parameters& scheme);

        /// a(w): segments added per round trip.
        double increase(double window) const;
        /// b(w): the share of the window that a loss takes.
        double decrease(double window) const;

        double lowWindow;
        double lowLoss;
        double highWindow;
        double highLoss;
        double highDecrease;

    private:
        double wayFromLowToHigh(double window) const;
    };

    HighSpeedControl(const Start& start, const Settings& settings) : WindowControl(start), settings_(settings) {}

private:
    void grow(const Context& context, const AckNews& news) override;
    double backOff(double used) override { return (1 - settings_.decrease(window_)) * used; }

    Settings settings_;
    // The logarithms are taken once for each whole window, not for each ACK.
    double increase_ = 1;
    double increaseIsFor_ = 0;
};

}  // namespace rcp
