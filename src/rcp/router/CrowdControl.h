#pragma once

#include <optional>

#include "rcp/router/UsualArrivals.h"

namespace rcp {

/// Makes room for a crowd of new flows during their handshakes, before their data can flood the link.
/// It keeps no state per flow. docs/schemes/rcp.md has the reasons, and what it costs.
class CrowdControl {
public:
    /// As the router sees it.
    struct Link {
        Rate target;  ///< η C
        Rate rate;    ///< R, which differential sharing can take above that.
        Time rtt;     ///< d
    };

    explicit CrowdControl(const Parameters& queue) : usual_(queue), drainGain_(queue.number("crowdDrain")) {}

    void count(Bytes length) { bytes_ += length; }
    /// Call with each SYN. If it is one of a crowd, returns the most that its flow may start with.
    std::optional<Rate> admit(Time now, const Link& link);
    /// What is to take the place of R once a flow has been admitted.
    Rate correct(const Link& link) const;
    /// Call after each update of the rate law. While there is a crowd, it returns what is to take the place of R.
    std::optional<Rate> update(Time now, const Link& link, Bytes backlog);

private:
    struct Crowd {
        Rate share(const Link& link) const { return (scale / (flows + newFlows)) * link.target; }
        /// The share of the link that it takes if only a quarter of the new flows last.
        double useIfFalse() const { return (flowsBefore + admitted / 4) / (flowsBefore + admitted); }

        Time start;
        Rate rateBefore;
        double scale;                // That rate over what a new flow was offered.
        double flowsBefore;          // The input over that offer.
        double flows = flowsBefore;  // With those admitted before this round trip.
        Time roundEnd{};
        double newFlows = 0;  // In this round trip,
        Rate granted{};       // and what they were given together.
        double admitted = 0;  // In all.
        Time lastSyn{};
        bool leavesRoom = false;  // It has had the time to fill the link, and has not.
        bool isJudged = false;
        double drain = 0;  // The part of the link that is kept free to empty the queue.
    };

    UsualArrivals usual_;
    double drainGain_;
    std::optional<Crowd> crowd_;

    Bytes bytes_ = 0;
    Time lastUpdate_{};
    Rate input_;  // Over about a round trip.
};

}  // namespace rcp
