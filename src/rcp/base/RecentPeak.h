#pragma once

#include "rcp/base/Units.h"

namespace rcp {

/// The highest of the rates seen lately, in constant space. A rate is remembered for at least the
/// span, and is forgotten only as newer ones come in.
class RecentPeak {
public:
    Rate value() const { return std::max(current_, previous_); }

    void add(Time now, Rate rate, Time span) {
        if (now - since_ >= span) {
            previous_ = current_;
            current_ = rate;
            since_ = now;
        }
        current_ = std::max(current_, rate);
    }

private:
    Rate current_;
    Rate previous_;
    Time since_ = -never;
};

}  // namespace rcp
