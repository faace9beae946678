#include "rcp/control/CubicControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

// §4.8: the next epoch starts on the convex side.
void CubicControl::timedOut(const Context& context, bool again) {
    WindowControl::timedOut(context, again);
    maxWindow_ = 0;
}

// §5.8: time spent idle must not count as growth.
void CubicControl::resumed() {
    WindowControl::resumed();
    epoch_ = never;
}

void CubicControl::grow(const Context& context, const AckNews& news) {
    if (epoch_ == never) {
        beginEpoch(context.now);
    }
    // §4.3.
    const double alpha = renoWindow_ >= priorWindow_ ? 1 : 3 * (1 - settings_.beta) / (1 + settings_.beta);
    const auto acknowledged = static_cast<double>(news.delivered);
    renoWindow_ += alpha * acknowledged / window_;
    if (cubicWindow(context.now - epoch_) < renoWindow_) {
        window_ = std::max(window_, renoWindow_);
        return;
    }
    // §4.2, §4.4 and §4.5.
    const double target = std::clamp(cubicWindow(context.now - epoch_ + context.rtt), window_, 1.5 * window_);
    window_ += (target - window_) / window_;
}

// §4.6 and §4.7.
double CubicControl::backOff(double used) {
    const bool givesWay = settings_.fastConvergence && window_ < maxWindow_;
    maxWindow_ = givesWay ? window_ * (1 + settings_.beta) / 2 : window_;
    priorWindow_ = window_;
    epoch_ = never;
    return settings_.beta * used;
}

// §4.2, and §4.10 for an epoch that no loss came before.
void CubicControl::beginEpoch(Time now) {
    epoch_ = now;
    renoWindow_ = window_;
    maxWindow_ = std::max(maxWindow_, window_);
    secondsToMax_ = std::cbrt((maxWindow_ - window_) / settings_.c);
}

double CubicControl::cubicWindow(Time sinceEpoch) const {
    const double t = toSeconds(sinceEpoch) - secondsToMax_;
    return settings_.c * t * t * t + maxWindow_;
}

void addCubic(Registry& registry) {
    registry.addSender("cubic", tcpWithSettings<CubicControl>);
}

}  // namespace rcp
