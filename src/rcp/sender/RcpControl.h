#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/sender/CongestionControl.h"

namespace rcp {

/// The plain RCP sender of Dukkipati §3.1.1: it paces at the echoed rate and has no window.
class RcpControl final : public CongestionControl {
public:
    /// With a `cheatRate` above zero, it sends at that whatever it is told.
    explicit RcpControl(Rate cheatRate) : cheatRate_(cheatRate) {}

    Rate pacingRate() const override { return cheatRate_.isZero() ? rate_ : cheatRate_; }

    void feedback(const Context& /*context*/, const Header& header) override {
        if (!header.reverseRate.isZero()) {
            rate_ = header.reverseRate;
        }
    }

    void checkReady() const override {
        if (rate_.isZero()) {
            throw InputError("an rcp flow got no rate in its handshake: its path needs at least one RcpQueue");
        }
    }

private:
    Rate cheatRate_;
    Rate rate_;
};

}  // namespace rcp
