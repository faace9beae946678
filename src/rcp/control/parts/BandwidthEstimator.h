#pragma once

#include <vector>

#include "rcp/base/Parameters.h"
#include "rcp/header/RapidFields.h"

namespace rcp {

/// RAPID's receiver (Konda and Kaur §III-A2): it finds the available bandwidth in the one-way delays of
/// a probe stream, with pathChirp's analysis of excursions. A stream that lacks a packet gives nothing.
class BandwidthEstimator {
public:
    struct Settings {
        explicit Settings(const Parameters& scheme);

        double decreaseFactor;          ///< F
        std::size_t shortestExcursion;  ///< L
        bool takesRateBelow;
        double resolution;
    };

    /// One packet, and the rate that set the gap before it.
    struct Probe {
        double delay;
        double rate;
        double gap = INFINITY;
    };

    explicit BandwidthEstimator(const Settings& settings) : settings_(settings) {}

    /// Takes two probes or more.
    double estimate(const std::vector<Probe>& probes) const;

    void hear(Time now, const RapidFields& fields);
    void answer(RapidFields& fields) const {
        fields.estimate = estimate_;
        fields.estimatedStream = estimatedStream_;
    }

private:
    bool rises(const std::vector<Probe>& probes, std::size_t from) const;
    std::size_t excursionEnd(const std::vector<Probe>& probes, std::size_t start) const;
    double availableAt(const std::vector<Probe>& probes, std::size_t start) const;

    Settings settings_;
    std::vector<Probe> probes_;
    std::uint16_t stream_ = 0;
    double firstDelay_ = 0;
    double lastSentAt_ = 0;
    double estimate_ = 0;
    std::uint16_t estimatedStream_ = 0;
};

}  // namespace rcp
