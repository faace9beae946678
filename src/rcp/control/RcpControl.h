#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/control/parts/RcpHeaders.h"

namespace rcp {

/// The plain RCP sender of Dukkipati §3.1.1: it paces at the echoed rate and has no window.
class RcpControl final : public CongestionControl {
public:
    /// With an `ownRate` above zero, it sends at that whatever it is told.
    RcpControl(Rate ownRate, std::uint8_t trafficClass) : ownRate_(ownRate), trafficClass_(trafficClass) {}

    Rate pacingRate() const override { return ownRate_.isZero() ? rate_ : ownRate_; }
    Header header(const Context& context) const override { return rateRequest(context, trafficClass_, false); }

    void feedback(const Context& /*context*/, const Header& header) override {
        if (const Rate echoed = echoedRate(header); !echoed.isZero()) {
            rate_ = echoed;
        }
    }

    void checkReady() const override {
        if (pacingRate().isZero()) {
            throw InputError("an rcp flow got no rate in its handshake: its path needs at least one RcpQueue");
        }
    }

private:
    Rate ownRate_;
    Rate rate_;
    std::uint8_t trafficClass_;
};

}  // namespace rcp
