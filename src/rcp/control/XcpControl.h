#pragma once

#include "rcp/sender/CongestionControl.h"

namespace rcp {

/// XCP's sender (Zhang Eq. 2): the window follows the routers' feedback, and answers a loss as TCP's does.
class XcpControl final : public CongestionControl {
public:
    explicit XcpControl(double initialWindow) : initialWindow_(initialWindow), window_(initialWindow) {}

    double window() const override { return window_; }
    Header header(const Context& context) const override;

    void checkReady() const override;
    void feedback(const Context& context, const Header& header) override;
    void lost(const Context& /*context*/) override { window_ = std::max(window_ / 2, 1.0); }
    void timedOut(const Context& /*context*/, bool /*again*/) override { window_ = 1; }
    void resumed() override { window_ = std::min(window_, initialWindow_); }

private:
    double initialWindow_;
    double window_;
    bool hasRouter_ = false;
};

}  // namespace rcp
