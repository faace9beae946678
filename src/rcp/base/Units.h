#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

namespace rcp {

/// Whole picoseconds, as in OMNeT++, so that both engines round alike.
using Time = std::chrono::duration<std::int64_t, std::pico>;
using Bytes = std::int64_t;

constexpr double picosecondsPerSecond = 1e12;
constexpr int bitsPerByte = 8;

/// Later than any run ends (46 days), and small enough that two of them add without overflow.
constexpr Time never{4'000'000'000'000'000'000};

constexpr double toSeconds(Time time) {
    return static_cast<double>(time.count()) / picosecondsPerSecond;
}

/// As std::min and std::max. Those take references, which for a class cost a branch and a trip through memory.
constexpr Time earlier(Time a, Time b) {
    return Time{a.count() < b.count() ? a.count() : b.count()};
}
constexpr Time later(Time a, Time b) {
    return Time{a.count() < b.count() ? b.count() : a.count()};
}

/// Rounds to the nearest picosecond, and saturates at `never`.
inline Time fromSeconds(double seconds) {
    const double count = seconds * picosecondsPerSecond;
    return count < static_cast<double>(never.count()) ? Time{std::llrint(count)} : never;
}

/// A data rate. It is a type so that bits never meet bytes.
class Rate {
public:
    constexpr Rate() = default;
    static constexpr Rate bitsPerSecond(double value) { return Rate(value); }
    static constexpr Rate of(double bytes, double seconds) { return Rate(bytes * bitsPerByte / seconds); }
    static constexpr Rate of(Bytes bytes, Time time) { return of(static_cast<double>(bytes), toSeconds(time)); }

    constexpr double bps() const { return value_; }
    constexpr bool isZero() const { return value_ == 0; }
    constexpr double bytesIn(Time time) const { return value_ * toSeconds(time) / bitsPerByte; }
    Time timeFor(Bytes bytes) const { return fromSeconds(static_cast<double>(bytes * bitsPerByte) / value_); }

    friend constexpr Rate operator+(Rate a, Rate b) { return Rate(a.value_ + b.value_); }
    friend constexpr Rate operator-(Rate a, Rate b) { return Rate(a.value_ - b.value_); }
    friend constexpr Rate operator*(double factor, Rate rate) { return Rate(factor * rate.value_); }
    friend constexpr double operator/(Rate a, Rate b) { return a.value_ / b.value_; }
    friend constexpr bool operator<(Rate a, Rate b) { return a.value_ < b.value_; }
    friend constexpr bool operator==(Rate a, Rate b) { return a.value_ == b.value_; }

private:
    constexpr explicit Rate(double value) : value_(value) {}
    double value_ = 0;
};

}  // namespace rcp
