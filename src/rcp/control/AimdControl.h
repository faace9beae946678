#pragma once

#include "rcp/sender/WindowControl.h"

namespace rcp {

/// Standard TCP: a segment more each round trip, and half after a loss (RFC 5681, Eqs. 3 and 4).
class AimdControl final : public WindowControl {
public:
    using WindowControl::WindowControl;

    /// Goes on from half of another scheme's window, in congestion avoidance.
    void takeOver(double window) { window_ = threshold_ = std::max(window / 2, 2.0); }

private:
    void grow(const Context& /*context*/, const AckNews& /*news*/) override { window_ += 1 / window_; }
    double backOff(double used) override { return used / 2; }
};

}  // namespace rcp
