#pragma once

#include <optional>

#include "rcp/control/AimdControl.h"
#include "rcp/control/parts/FallbackRule.h"
#include "rcp/control/parts/RcpHeaders.h"

namespace rcp {

/// R-TCP (Dukkipati §6.1.1): a window of rate × RTT, paced at the rate, until it falls back to TCP for good.
class RTcpControl final : public CongestionControl {
public:
    RTcpControl(const std::optional<FallbackRule::Settings>& rule, double initialWindow, std::uint8_t trafficClass);

    double window() const override { return hasFallenBack() ? tcp_.window() : window_; }
    Rate pacingRate() const override { return hasFallenBack() ? Rate() : rate_; }
    Header header(const Context& context) const override {
        return rateRequest(context, trafficClass_, hasFallenBack());
    }
    Fallback fallback() const override { return fallback_; }

    void established(const Context& context, bool synWasResent) override;
    void feedback(const Context& context, const Header& header) override;
    void acknowledged(const Context& context, const AckNews& news) override;
    void lost(const Context& context) override;
    void timedOut(const Context& context, bool again) override;
    void resumed() override { tcp_.resumed(); }

private:
    bool hasFallenBack() const { return fallback_ != Fallback::None; }

    std::optional<FallbackRule> rule_;
    AimdControl tcp_;
    Rate rate_;
    double window_ = 1;
    Fallback fallback_ = Fallback::None;
    std::uint8_t trafficClass_;
};

}  // namespace rcp
