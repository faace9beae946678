#include "rcp/sender/AimdControl.h"

#include <algorithm>

namespace rcp {

// §3.1: a lost SYN is a sign of congestion.
void AimdControl::established(const Context& /*context*/, bool synWasResent) {
    if (synWasResent) {
        window_ = 1;
    }
}

// Eqs. 2 and 3.
void AimdControl::acknowledged(const Context& context, const AckNews& news) {
    if (news.advanced > 0 && !context.inRecovery) {
        window_ += window_ < threshold_ ? 1 : 1 / window_;
    }
}

// RFC 6675 §5, step 4.2.
void AimdControl::lost(const Context& context) {
    lowerThreshold(context.flight);
    window_ = threshold_;
}

void AimdControl::timedOut(const Context& context, bool again) {
    if (!again) {
        lowerThreshold(context.flight);
    }
    window_ = 1;
}

// §4.1.
void AimdControl::resumed() {
    window_ = std::min(window_, initialWindow_);
}

// Eq. 4 is an upper bound. With SACK the flight also holds segments that have long since arrived,
// so halving it alone could raise the window.
void AimdControl::lowerThreshold(Sequence flight) {
    threshold_ = std::max(std::min(static_cast<double>(flight), window_) / 2, 2.0);
}

}  // namespace rcp
