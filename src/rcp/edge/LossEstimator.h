#pragma once

#include <array>

#include "rcp/base/Parameters.h"

namespace rcp {

/// A flow's rate of congestion events per packet, by the methods of Chandrayana §5.6.2.
class LossEstimator {
public:
    enum class Method : std::uint8_t { Ewma, EwmaOfRates, Wali };

    struct Settings {
        Settings(const Parameters& edge, Time pathRtt);

        Method method;
        double history;
        Time rtt;
    };

    explicit LossEstimator(const Settings& settings) : settings_(settings) {}

    void countPacket(Time now);
    /// Returns false for one that follows another within an RTT, which to a sender is the same event.
    bool countEvent(Time now);
    double rate() const;

private:
    static constexpr std::size_t depth = 8;

    double smoothed(double average, double sample) const;
    double meanInterval(std::size_t from) const;

    Settings settings_;
    Time lastEvent_ = -never;
    // EWMA of each round trip's rate.
    Time roundEnd_ = -never;
    double packets_ = 0;
    double events_ = 0;
    double averageRate_ = 0;
    // The packets between events, the open interval first, and the EWMA of the closed ones.
    std::array<double, depth + 1> intervals_{};
    std::size_t closed_ = 0;
    double averageInterval_ = 0;
};

}  // namespace rcp
