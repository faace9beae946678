#pragma once

#include "rcp/sender/CongestionControl.h"

namespace rcp {

/// TCP's slow start and congestion avoidance, by RFC 5681.
class AimdControl final : public CongestionControl {
public:
    explicit AimdControl(double initialWindow) : initialWindow_(initialWindow), window_(initialWindow) {}

    double window() const override { return window_; }
    double threshold() const { return threshold_; }

    void established(const Context& context, bool synWasResent) override;
    void acknowledged(const Context& context, const AckNews& news) override;
    void lost(const Context& context) override;
    void timedOut(const Context& context, bool again) override;
    void resumed() override;
    /// Goes on from half of another scheme's window, in congestion avoidance.
    void takeOver(double window) { window_ = threshold_ = std::max(window / 2, 2.0); }

private:
    void lowerThreshold(Sequence flight);

    double initialWindow_;
    double window_;
    double threshold_ = unlimited;
};

}  // namespace rcp
