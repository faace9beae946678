#include "rcp/control/HighSpeedControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

HighSpeedControl::Settings::Settings(const Parameters& scheme)
    : lowWindow(scheme.number("lowWindow")),
      lowLoss(scheme.number("lowLoss")),
      highWindow(scheme.number("highWindow")),
      highLoss(scheme.number("highLoss")),
      highDecrease(scheme.number("highDecrease")) {
    if (highWindow <= lowWindow) {
        throw InputError("highspeed's highWindow must be above its lowWindow");
    }
}

double HighSpeedControl::Settings::increase(double window) const {
    if (window <= lowWindow) {
        return 1;
    }
    const double loss = lowLoss * std::pow(highLoss / lowLoss, wayFromLowToHigh(window));
    const double b = decrease(window);
    return std::max(window * window * loss * 2 * b / (2 - b), 1.0);
}

// Beyond highWindow the RFC's line would go on down to no decrease at all.
double HighSpeedControl::Settings::decrease(double window) const {
    return 0.5 + (highDecrease - 0.5) * std::clamp(wayFromLowToHigh(window), 0.0, 1.0);
}

double HighSpeedControl::Settings::wayFromLowToHigh(double window) const {
    return std::log(window / lowWindow) / std::log(highWindow / lowWindow);
}

void HighSpeedControl::grow(const Context& /*context*/, const AckNews& /*news*/) {
    if (std::floor(window_) != increaseIsFor_) {
        increaseIsFor_ = std::floor(window_);
        increase_ = settings_.increase(increaseIsFor_);
    }
    window_ += increase_ / window_;
}

void addHighSpeed(Registry& registry) {
    registry.addSender("highspeed", tcpWithSettings<HighSpeedControl>);
}

}  // namespace rcp
