#include "rcp/control/FastControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

// The mean reaches back about a third of a window.
void FastControl::acknowledged(const Context& context, const AckNews& news) {
    if (news.rtt > Time::zero()) {
        const double sample = toSeconds(news.rtt);
        baseRtt_ = std::min(baseRtt_, sample);
        meanRtt_ += (meanRtt_ == 0 ? 1 : std::min(3 / window_, 0.25)) * (sample - meanRtt_);
    }
    WindowControl::acknowledged(context, news);
}

// The change is spread over the round's ACKs, so that it makes no burst.
void FastControl::grow(const Context& context, const AckNews& news) {
    if (news.rtt > Time::zero() && context.now - news.rtt >= roundStart_) {
        beginRound(context.now);
    }
    if (oldWindow_ > 0) {
        const double step = static_cast<double>(news.delivered) * (target_ - oldWindow_) / oldWindow_;
        window_ = step > 0 ? std::min(window_ + step, target_) : std::max(window_ + step, target_);
    }
}

double FastControl::backOff(double used) {
    roundStart_ = -never;
    oldWindow_ = 0;
    return used / 2;
}

void FastControl::beginRound(Time now) {
    const double inPipe = (oldWindow_ > 0 ? oldWindow_ : window_) * baseRtt_ / meanRtt_;
    const double wanted = (1 - settings_.gamma) * window_ + settings_.gamma * (inPipe + settings_.alpha);
    target_ = std::clamp(wanted, 2.0, std::max(2 * window_, 2.0));
    oldWindow_ = window_;
    roundStart_ = now;
    // A window that this rule lowers must not fall back into slow start.
    threshold_ = std::min(threshold_, target_);
}

void addFast(Registry& registry) {
    registry.addSender("fast", tcpWithSettings<FastControl>);
}

}  // namespace rcp
