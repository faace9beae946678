#pragma once

#include <memory>

#include "rcp/base/Random.h"
#include "rcp/sender/WindowControl.h"

namespace rcp {

/// The binomial schemes (Chandrayana Eqs. 3.32 and 3.33), of which standard TCP is one, with the
/// drifting parameters of §4.4, and the pacing and randomization of §3.3. See ned/senders/BinomialSender.ned.
class BinomialControl final : public WindowControl {
public:
    struct Settings {
        explicit Settings(const Parameters& scheme);

        struct Rule {
            double beta;
            double k;
            double l;
        };

        double alpha;
        Rule first;
        Rule last;
        double driftSeconds;
        bool paces;
        double interval;  ///< I
        bool correctsIncrease;
    };

    /// The flows of a host share their random numbers.
    BinomialControl(const Start& start, const Settings& settings, std::shared_ptr<Random> random)
        : WindowControl(start), settings_(settings), rule_(settings.first), random_(std::move(random)) {}

    /// How much longer randomization makes a round trip, as a factor (Eq. 3.7).
    static double stretch(double window, double interval);

    Rate pacingRate() const override { return gapRate_; }
    Rate meanRate() const override { return {}; }
    Time delayAfterWait(const Context& context) override;

    void established(const Context& context, bool synWasResent) override;
    void sending(const Context& context, const Segment& segment) override;

private:
    void grow(const Context& context, const AckNews& news) override;
    double backOff(double used) override { return used - rule_.beta * std::pow(used, rule_.l); }

    Settings settings_;
    Settings::Rule rule_;
    std::shared_ptr<Random> random_;
    Time began_{};
    Rate gapRate_;
};

}  // namespace rcp
