#pragma once

#include <string>

#include "rcp/base/Units.h"

namespace rcp {

/// Seconds as an exact decimal without an exponent, which is what OMNeT++'s readers expect.
/// The time must not be negative.
inline std::string toText(Time time) {
    constexpr std::int64_t second = Time::period::den;
    std::string fraction = std::to_string(second + time.count() % second).substr(1);
    fraction.erase(fraction.find_last_not_of('0') + 1);
    return std::to_string(time.count() / second) + (fraction.empty() ? "" : "." + fraction);
}

}  // namespace rcp
