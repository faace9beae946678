#include "rcp/sender/TimedResend.h"

#include "rcp/sender/UnusedHooks.h"

namespace rcp {

void TimedResend::acknowledged(Time now, SenderState& state, CongestionControl& control, const AckNews& news) {
    if (!UnusedHooks::ignoresAcks(control)) {
        control.acknowledged(state.context(now), news);
    }
}

LossRecovery::Choice TimedResend::choose(Time now, SenderState& state, CongestionControl& /*control*/,
                                         bool hasNewData) {
    // Segments are first sent in the order of their numbers, so without a gap no later one has been acknowledged.
    if (hasNewData && !state.scoreboard.hasGaps() && !hasResent_) {
        return {state.scoreboard.next(), never};
    }
    return chooseAmongAll(now, state, hasNewData);
}

[[gnu::flatten, gnu::noinline]] LossRecovery::Choice TimedResend::chooseAmongAll(Time now, const SenderState& state,
                                                                                 bool hasNewData) {
    const Scoreboard& scoreboard = state.scoreboard;
    Choice choice{hasNewData ? scoreboard.next() : nothing, never};
    const Sequence oldest = longestUnacked(scoreboard);
    if (oldest == nothing) {
        return choice;
    }
    const Time sentAt = scoreboard[oldest].sentAt;
    if (hasNewData && scoreboard.latestAckedSend() <= sentAt) {
        return choice;
    }
    // The smoothed RTT lags behind a growing queue, which would make waiting packets look lost.
    const Time rtt = later(state.rtt(), state.rttEstimator.latest());
    const Time since = waitsForLast_ && !hasNewData ? later(sentAt, lastNew_) : sentAt;
    const Time due = since + fromSeconds(roundTrips_ * toSeconds(rtt));
    if (now >= due) {
        choice.sequence = oldest;
    } else {
        choice.deadline = due;
    }
    return choice;
}

void TimedResend::sending(Time now, SenderState& state, Sequence sequence) {
    if (sequence == state.scoreboard.next()) {
        lastNew_ = now;
        return;
    }
    hasResent_ = true;
    state.scoreboard.markLost(sequence);
    if (sequence == sentOnce_) {
        ++sentOnce_;
    } else {
        resent_.pop();
    }
    resent_.push(sequence);
}

Sequence TimedResend::longestUnacked(const Scoreboard& scoreboard) {
    sentOnce_ = scoreboard.firstUnacked(sentOnce_);
    while (!resent_.empty() && scoreboard.isAcked(resent_.front())) {
        resent_.pop();
    }
    const Sequence original = sentOnce_ < scoreboard.next() ? sentOnce_ : nothing;
    if (resent_.empty() || (original != nothing && scoreboard[original].sentAt < scoreboard[resent_.front()].sentAt)) {
        return original;
    }
    return resent_.front();
}

}  // namespace rcp
