#include "rcp/sender/TcpRecovery.h"

#include <utility>

namespace rcp {

void TcpRecovery::established(const SenderState& state) {
    if (state.rttEstimator.hasSample()) {
        timer_.addSample(state.rttEstimator.latest());
    }
}

// §5.
void TcpRecovery::acknowledged(Time now, SenderState& state, CongestionControl& control, const AckNews& news) {
    Scoreboard& scoreboard = state.scoreboard;
    updateTimer(now, state, news);
    CongestionControl::Context seen = context(now, state);
    // RFC 3168 §6.1.2: an ACK that echoes a mark does not open the window.
    seen.inRecovery = seen.inRecovery || news.echoesMark;
    control.acknowledged(seen, news);
    if (news.advanced > 0) {
        owesFastRetransmit_ = false;
        orderlyEnd_ = scoreboard.next();
    }
    if (state.options.sack) {
        markLosses(scoreboard);
    } else {
        countDuplicates(scoreboard, news);
    }
    if (scoreboard.first() >= recoveryEnd_) {
        phase_ = Phase::Open;
    }
    if (phase_ == Phase::Open && scoreboard.first() < lostEnd_) {
        beginFastRecovery(now, state, control);
    } else if (news.echoesMark && scoreboard.first() > std::max(markedEnd_, recoveryEnd_)) {
        answerMark(now, state, control, news);
    }
}

LossRecovery::Choice TcpRecovery::choose(Time now, SenderState& state, CongestionControl& control, bool hasNewData) {
    const Scoreboard& scoreboard = state.scoreboard;
    if (now >= timer_.deadline()) {
        timeOut(now, state, control);
    } else if (hasNewData && scoreboard.empty() && now - lastSend_ > timer_.timeout() && control.window() >= 1) {
        control.resumed();
    }
    choseRescue_ = false;
    // Step 4.3: the first resend does not wait for the window.
    if (owesFastRetransmit_) {
        return {scoreboard.first(), timer_.deadline()};
    }
    if (now < heldUntil_) {
        return {nothing, std::min(heldUntil_, timer_.deadline())};
    }
    // Step C. Outside recovery the same test gives limited transmit (step 3).
    const double window = control.window();
    const bool isOpen = window - static_cast<double>(scoreboard.inFlight() - duplicates_) >= 1;
    if (!isOpen) {
        const Time opens = window < 1 ? opensBelowOneSegment(state, window) : never;
        if (now < opens) {
            return {nothing, std::min(opens, timer_.deadline())};
        }
    }
    return {nextSegment(scoreboard, hasNewData, state.options.sack), timer_.deadline()};
}

// One segment at a time, with pauses that make the mean in flight what the window says.
Time TcpRecovery::opensBelowOneSegment(const SenderState& state, double window) const {
    if (window <= 0 || state.scoreboard.inFlight() > duplicates_) {
        return never;
    }
    return lastSend_ == never ? Time::zero() : lastSend_ + fromSeconds(toSeconds(state.rtt()) / window);
}

void TcpRecovery::sending(Time now, SenderState& state, Sequence sequence) {
    const Scoreboard& scoreboard = state.scoreboard;
    lastSend_ = now;
    // §6 lets a resend restart the timer. Otherwise a timeout near one RTT would cut recovery short.
    if (!timer_.isRunning() || (sequence == scoreboard.first() && !hadPartialAck_)) {
        timer_.restart(now);
    }
    if (sequence == scoreboard.next()) {
        if (scoreboard.ackedEnd() == scoreboard.first() && duplicates_ == 0) {
            orderlyEnd_ = sequence + 1;
        }
    } else if (choseRescue_) {
        rescueAfter_ = recoveryEnd_;
    } else {
        resendFrom_ = std::max(resendFrom_, sequence + 1);
    }
    owesFastRetransmit_ = false;
}

CongestionControl::Context TcpRecovery::context(Time now, const SenderState& state) const {
    CongestionControl::Context result = state.context(now);
    result.inRecovery = phase_ == Phase::FastRecovery;
    if (phase_ == Phase::Open) {
        result.flight = std::max(orderlyEnd_ - state.scoreboard.first(), Sequence{0});
    }
    return result;
}

// RFC 6298 §5.2 and §5.3, with one sample per round trip. NewReno restarts it for the first partial ACK
// only (RFC 6582 §3.2), so that a timeout ends a recovery that would take a round trip for each of many losses.
void TcpRecovery::updateTimer(Time now, const SenderState& state, const AckNews& news) {
    const Scoreboard& scoreboard = state.scoreboard;
    if (news.rtt > Time::zero() && now - news.rtt >= lastSample_) {
        timer_.addSample(news.rtt);
        lastSample_ = now;
    }
    timer_.allowFor(news.rtt);
    if (scoreboard.empty()) {
        timer_.stop();
        hadPartialAck_ = false;
    } else if (news.advanced > 0) {
        const bool isPartial = !state.options.sack && partialAck_ == PartialAck::ShowsNextLoss &&
                               phase_ == Phase::FastRecovery && scoreboard.first() < recoveryEnd_;
        if (!std::exchange(hadPartialAck_, isPartial) || !isPartial) {
            timer_.restart(now);
        }
    }
}

// IsLost of §4: three later segments have arrived.
void TcpRecovery::markLosses(Scoreboard& scoreboard) {
    const Sequence end = scoreboard.thirdHighestAcked();
    if (end <= scoreboard.first()) {
        lostEnd_ = std::max(lostEnd_, end);
        return;
    }
    for (Sequence gap = scoreboard.firstUnacked(lostEnd_); gap < end; gap = scoreboard.firstUnacked(gap + 1)) {
        scoreboard.markLost(gap);
    }
    lostEnd_ = std::max(lostEnd_, end);
}

// RFC 6582 §3.2. After a timeout, duplicates may come from needless resends, and show nothing.
void TcpRecovery::countDuplicates(Scoreboard& scoreboard, const AckNews& news) {
    if (partialAck_ == PartialAck::EndsRecovery && phase_ == Phase::FastRecovery && news.advanced > 0) {
        recoveryEnd_ = scoreboard.first();
    }
    const bool isRecovering = scoreboard.first() < recoveryEnd_;
    if (news.advanced > 0) {
        duplicates_ = isRecovering ? std::max<Sequence>(duplicates_ - (news.advanced - 1), 0) : 0;
    } else if (phase_ != Phase::AfterTimeout && duplicates_ + 1 < scoreboard.next() - scoreboard.first()) {
        ++duplicates_;
    }
    // Step 2: unless they cover more than the last recovery, duplicates may come from its resends. Taking them for
    // a loss would resend a whole window, whose duplicates would start the next recovery, without end.
    if (partialAck_ == PartialAck::ShowsNextLoss && recoveryEnd_ > 0 && scoreboard.first() == recoveryEnd_) {
        duplicates_ = std::min<Sequence>(duplicates_, 2);
    }
    const bool isPartialAck = phase_ == Phase::FastRecovery && isRecovering && news.advanced > 0;
    if ((isPartialAck || duplicates_ >= 3) && lostEnd_ <= scoreboard.first()) {
        scoreboard.markLost(scoreboard.first());
        lostEnd_ = scoreboard.first() + 1;
        owesFastRetransmit_ = true;
    }
}

// Step 4.
void TcpRecovery::beginFastRecovery(Time now, SenderState& state, CongestionControl& control) {
    const Scoreboard& scoreboard = state.scoreboard;
    if (scoreboard.first() >= markedEnd_) {
        control.lost(context(now, state));
        state.owesCwr = true;
    }
    phase_ = Phase::FastRecovery;
    recoveryEnd_ = scoreboard.next();
    rescueAfter_ = scoreboard.first() + 1;
    // The last recovery may have resent this segment already, and that copy may be on its way.
    owesFastRetransmit_ = resendFrom_ <= scoreboard.first();
}

// RFC 3168 §6.1.2: marks and losses together reduce the window once for each window of data.
void TcpRecovery::answerMark(Time now, SenderState& state, CongestionControl& control, const AckNews& news) {
    const bool hadOneSegment = control.window() < 2;
    CongestionControl::Context seen = context(now, state);
    seen.flight += news.advanced;
    seen.isMark = true;
    control.marked(seen);
    // A sender that does not halve one segment waits for as long as its timer would. One that counts marks need
    // not halve at all.
    if (hadOneSegment && control.window() >= 1 && !state.options.countsMarks) {
        heldUntil_ = now + timer_.timeout();
    }
    markedEnd_ = state.scoreboard.next();
    state.owesCwr = true;
}

// §5.1, and RFC 6298 §5.4 to §5.6. A simulated receiver never takes a SACK back, so those are kept.
void TcpRecovery::timeOut(Time now, SenderState& state, CongestionControl& control) {
    Scoreboard& scoreboard = state.scoreboard;
    control.timedOut(context(now, state), timedOut_ == scoreboard.first());
    timedOut_ = scoreboard.first();
    scoreboard.markAllLost();
    phase_ = Phase::AfterTimeout;
    owesFastRetransmit_ = false;
    hadPartialAck_ = false;
    state.owesCwr = state.hasTimedOut = true;
    duplicates_ = 0;
    lostEnd_ = recoveryEnd_ = scoreboard.next();
    resendFrom_ = scoreboard.first();
    timer_.backOff();
    timer_.restart(now);
}

// NextSeg of §4, rules 1 to 4.
Sequence TcpRecovery::nextSegment(const Scoreboard& scoreboard, bool hasNewData, bool mayRescue) {
    if (phase_ == Phase::Open) {
        return hasNewData ? scoreboard.next() : nothing;
    }
    resendFrom_ = scoreboard.firstUnacked(resendFrom_);
    if (resendFrom_ < lostEnd_) {
        return resendFrom_;
    }
    if (hasNewData) {
        return scoreboard.next();
    }
    if (phase_ != Phase::FastRecovery) {
        return nothing;
    }
    if (resendFrom_ < scoreboard.ackedEnd()) {
        return resendFrom_;
    }
    choseRescue_ = mayRescue && scoreboard.first() > rescueAfter_;
    return choseRescue_ ? scoreboard.lastUnacked() : nothing;
}

}  // namespace rcp
