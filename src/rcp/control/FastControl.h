#pragma once

#include "rcp/sender/WindowControl.h"

namespace rcp {

/// FAST TCP: each round trip, w ← min(2w, (1 − γ) w + γ (w_old · baseRTT / RTT + α)), which settles
/// with α of the flow's packets in queues. A loss halves the window.
class FastControl final : public WindowControl {
public:
    struct Settings {
        explicit Settings(const Parameters& scheme) : alpha(scheme.number("alpha")), gamma(scheme.number("gamma")) {}

        double alpha;
        double gamma;
    };

    FastControl(const Start& start, const Settings& settings) : WindowControl(start), settings_(settings) {}

    void acknowledged(const Context& context, const AckNews& news) override;

private:
    void grow(const Context& context, const AckNews& news) override;
    double backOff(double used) override;
    void beginRound(Time now);

    Settings settings_;
    double baseRtt_ = unlimited;
    double meanRtt_ = 0;
    Time roundStart_ = -never;
    double oldWindow_ = 0;  // At the start of the round.
    double target_ = 0;
};

}  // namespace rcp
