#include "rcp/router/CrowdControl.h"

#include <utility>

namespace rcp {
namespace {

// In round trips. The router sees a flow's data after one, and how it answered its first ACK after two.
constexpr int shortestHold = 2;
constexpr int judgedAfter = 3;
// While the link is full nothing corrects a count that is too low, so the rate law must soon take over.
constexpr int longestHold = 10;
constexpr double drainedBelow = 0.02;
constexpr double mostDrain = 0.9;
constexpr double fullAbove = 0.95;
// The count follows the input by this much in a round trip, as a power, and no further than to a quarter.
constexpr double recountGain = 0.75;
constexpr double leastUse = 0.25;
// About a packet, which any flow sends at once.
constexpr Bytes leastPerRtt = 1000;

}  // namespace

std::optional<Rate> CrowdControl::admit(Time now, const Link& link) {
    // A crowd that fills the link must not pass for usual, since those of its flows would be missing from the count.
    if (usual_.include(now, link.rtt, !crowd_ || crowd_->leavesRoom)) {
        return std::nullopt;
    }
    // Short flows that keep coming in waves would add to the count as fast as it is taken back.
    if (crowd_ && crowd_->leavesRoom && toSeconds(now - crowd_->start) >= longestHold * toSeconds(link.rtt)) {
        usual_.excuse(1);
        return std::nullopt;
    }
    if (!crowd_) {
        const Rate offer = std::min(link.rate, link.target);
        crowd_ = Crowd{now, link.rate, link.rate / offer, std::min(input_, link.target) / offer};
    }
    Crowd& crowd = *crowd_;
    if (now >= crowd.roundEnd) {
        crowd.flows += std::exchange(crowd.newFlows, 0);
        crowd.granted = {};
        crowd.roundEnd = now + link.rtt;
    }
    crowd.lastSyn = now;
    crowd.newFlows += 1;
    crowd.admitted += 1;

    // Earlier ones of this round trip keep what they were given until their first ACK, so this one gets what is left.
    const Rate rate = (1 / crowd.scale) * correct(link);
    const Rate left = link.target - crowd.flows * rate - crowd.granted;
    const Rate grant = std::min(std::max(left, Rate::of(leastPerRtt, link.rtt)), rate);
    crowd.granted = crowd.granted + grant;
    return grant;
}

std::optional<Rate> CrowdControl::update(Time now, const Link& link, Bytes backlog) {
    const Time interval = now - std::exchange(lastUpdate_, now);
    const double weight = std::min(toSeconds(interval) / toSeconds(link.rtt), 1.0);
    input_ = input_ + weight * (Rate::of(std::exchange(bytes_, 0), interval) - input_);
    if (!crowd_) {
        return std::nullopt;
    }
    Crowd& crowd = *crowd_;
    const auto roundTripsSince = [&](Time then) { return toSeconds(now - then) / toSeconds(link.rtt); };
    const double used = input_ / ((1 - crowd.drain) * link.target);
    crowd.leavesRoom = roundTripsSince(crowd.start) >= shortestHold && used < fullAbove;
    if (crowd.leavesRoom) {
        // Some have ended, or are held back elsewhere.
        crowd.flows += (std::pow(std::max(used, leastUse), recountGain * weight) - 1) * (crowd.flows + crowd.newFlows);
    }
    if (roundTripsSince(crowd.start) >= judgedAfter && !std::exchange(crowd.isJudged, true) &&
        crowd.share(link) < crowd.rateBefore && used < crowd.useIfFalse()) {
        usual_.excuse(crowd.admitted);
    }
    const double drain = drainGain_ * (Rate::of(backlog, link.rtt) / link.target);
    const bool hasSettled = roundTripsSince(crowd.lastSyn) >= shortestHold && drain < drainedBelow;
    const bool isRecovering = crowd.leavesRoom && crowd.share(link) < crowd.rateBefore;
    const bool isOver = !isRecovering && (hasSettled || roundTripsSince(crowd.start) >= longestHold);
    crowd.drain = isOver ? 0 : std::min(drain, mostDrain);
    const Rate rate = correct(link);
    if (isOver) {
        crowd_.reset();
    }
    return rate;
}

// The law would add up its answers to the queue, and so leave the link idle afterwards. The count has no such memory.
Rate CrowdControl::correct(const Link& link) const {
    const Rate share = crowd_->share(link);
    if (share < crowd_->rateBefore) {
        return (1 - crowd_->drain) * share;
    }
    return std::min(crowd_->leavesRoom ? std::max(link.rate, crowd_->rateBefore) : link.rate, share);
}

}  // namespace rcp
