#pragma once

#include <optional>

#include "rcp/base/Parameters.h"

namespace rcp {

/// Makes room for a crowd of new flows during their handshakes, before their data can flood the link.
/// It keeps no state per flow. docs/crowds.md has the reasons, and what it costs.
class CrowdControl {
public:
    /// As the router sees it.
    struct Link {
        Rate target;  ///< η C
        Rate rate;    ///< R
        Time rtt;     ///< d
    };

    explicit CrowdControl(const Parameters& queue);

    void count(Bytes length) { bytes_ += length; }
    /// Call with each SYN. If it is one of a crowd, returns the most that its flow may start with.
    std::optional<Rate> admit(Time now, const Link& link);
    /// What is to take the place of R once a flow has been admitted.
    Rate correct(const Link& link) const;
    /// Call after each update of the rate law. While there is a crowd, it returns what is to take the place of R.
    std::optional<Rate> update(Time now, const Link& link, Bytes backlog);

private:
    struct Crowd {
        Rate share(const Link& link) const { return (1 / (flows + newFlows)) * link.target; }

        Time start;
        Rate rateBefore;
        double flows;  // That were there before this round trip: the input over the rate, and then those admitted.
        Time roundEnd{};
        double newFlows = 0;  // In this round trip,
        Rate granted{};       // and what they were given together.
        Time lastSyn{};
        bool leavesRoom = false;  // It has had the time to fill the link, and has not.
        double drain = 0;         // The part of the link that is kept free to empty the queue.
    };

    bool isUsual(Time now, Time rtt);

    double memory_;
    double threshold_;
    double drainGain_;
    std::optional<Crowd> crowd_;

    Bytes bytes_ = 0;
    Time lastUpdate_{};
    Rate input_;  // Over about a round trip.

    // SYNs, each fading with its age: the usual ones over a round trip, and all over `memory_` of those.
    double recentSyns_ = 0;
    double rememberedSyns_ = 0;
    double usualSyns_ = 0;  // Per round trip.
    Time lastSyn_{};
};

}  // namespace rcp
