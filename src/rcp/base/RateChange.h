#pragma once

#include "rcp/base/Units.h"

namespace rcp {

/// Follows the packet that is on a link through changes of that link's rate. A rate of zero holds it.
class RateChange {
public:
    /// How much longer the packet takes, if it would have taken `left` at the old rate. `never` at a rate of zero.
    Time timeLeft(Time left, Rate from, Rate to) {
        if (!from.isZero()) {
            bitsLeft_ = from.bps() * toSeconds(left);
        }
        return to.isZero() ? never : fromSeconds(bitsLeft_ / to.bps());
    }

private:
    double bitsLeft_ = 0;
};

}  // namespace rcp
