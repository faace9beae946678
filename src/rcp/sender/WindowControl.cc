#include "rcp/sender/WindowControl.h"

namespace rcp {

WindowControl::Start::Start(const Parameters& scheme, const Parameters& host) : window(host.number("initialWindow")) {
    const auto limit = [&](const char* name) { return scheme.number(name) < 0 ? unlimited : scheme.number(name); };
    threshold = limit("initialThreshold");
    limitedFrom = limit("limitedSlowStart");
}

// §3.1: a lost SYN is a sign of congestion.
void WindowControl::established(const Context& /*context*/, bool synWasResent) {
    if (synWasResent) {
        window_ = 1;
    }
}

// Eq. 2, and RFC 3742 §2.
void WindowControl::acknowledged(const Context& context, const AckNews& news) {
    if (news.advanced == 0 || context.inRecovery) {
        return;
    }
    // RFC 7661 §4.4. A host drops nothing, so a window that it keeps from being used would grow for ever.
    if (context.waitedForHost && 2 * static_cast<double>(context.flight) < window_) {
        return;
    }
    if (window_ >= threshold_) {
        grow(context, news);
    } else {
        window_ += window_ <= start_.limitedFrom ? 1 : 1 / std::floor(window_ / (start_.limitedFrom / 2));
    }
}

// RFC 6675 §5, step 4.2. Marks can take the window down to one segment (RFC 3168 §6.1.2).
void WindowControl::lost(const Context& context) {
    const double lowered = lowerThreshold(context.flight);
    window_ = context.isMark ? std::max(lowered, 1.0) : threshold_;
}

void WindowControl::timedOut(const Context& context, bool again) {
    if (!again) {
        lowerThreshold(context.flight);
    }
    window_ = 1;
}

// §4.1.
void WindowControl::resumed() {
    window_ = std::min(window_, start_.window);
}

// Eq. 4 is an upper bound. With SACK the flight also holds segments that have long since arrived,
// so a share of it alone could raise the window.
double WindowControl::lowerThreshold(Sequence flight) {
    const double lowered = backOff(std::min(static_cast<double>(flight), window_));
    threshold_ = std::max(lowered, 2.0);
    return lowered;
}

}  // namespace rcp
