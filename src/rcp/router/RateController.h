#pragma once

#include <utility>

#include "rcp/router/RateLaw.h"

namespace rcp {

/// The arithmetic of Dukkipati App. F: from what arrives in an interval to the rate R.
class RateController {
public:
    /// See ned/RcpQueue.ned.
    struct Settings {
        explicit Settings(const Parameters& queue)
            : alpha(queue.number("alpha")),
              beta(queue.number("beta")),
              eta(queue.number("eta")),
              initialRateShare(queue.number("initialRateShare")),
              minBytesPerRtt(queue.number("minBytesPerRtt")),
              idleGrowth(queue.number("idleGrowth")),
              rttWeight(queue.number("rttWeight")),
              knowsCapacity(queue.text("knownCapacity") != "none"),
              learnsRtt(queue.flag("learnsRtt")),
              initialRtt(queue.time("initialRtt")),
              maxUpdateInterval(queue.time("maxUpdateInterval")),
              maxRtt(queue.time("maxRtt")),
              law(RateLaw::of(queue)) {}

        double alpha;
        double beta;
        double eta;
        double initialRateShare;
        double minBytesPerRtt;
        double idleGrowth;
        double rttWeight;
        bool knowsCapacity;
        bool learnsRtt;
        Time initialRtt;
        Time maxUpdateInterval;
        Time maxRtt;
        std::optional<RateLaw> law;
    };

    struct Link {
        Rate capacity;  ///< Above zero. If the capacity is not known, the most that it could be.
        Bytes backlog = 0;
        double lowestShare = 1;  ///< θ of §3.6: R may rise until this share of it fills the link.
        Time feedbackGap{};      ///< It takes the place of d in the rate equation if it is longer.
    };

    /// The settings must outlive it, and may change.
    explicit RateController(Settings& given) : settings(given) {}
    virtual ~RateController() = default;

    virtual void start(Rate capacity) = 0;
    /// `rtt` is zero if the packet has none.
    virtual void count(Bytes length, Time rtt) = 0;
    /// Call when `interval` has passed.
    virtual void update(const Link& link) = 0;

    /// Overrules the law until the next update.
    virtual void setRate(Rate rate) = 0;

    virtual Time interval() const = 0;
    virtual Rate rate() const = 0;
    virtual Time meanRtt() const = 0;
    /// The nearest rate that a header can carry.
    virtual Rate representable(Rate rate) const { return rate; }

protected:
    /// Call with each interval that brought RTTs. Returns whether their mean is to replace d.
    bool replacesGuess() { return !std::exchange(hasSample_, true) && settings.learnsRtt; }

    Settings& settings;

private:
    bool hasSample_ = false;
};

}  // namespace rcp
