#include "rcp/sender/TcpRecovery.h"

#include <utility>

#include "rcp/sender/UnusedHooks.h"

namespace rcp {

// §5.
[[gnu::flatten]] void TcpRecovery::acknowledged(Time now, SenderState& state, CongestionControl& control,
                                                const AckNews& news) {
    Scoreboard& scoreboard = state.scoreboard;
    updateTimer(now, state, news);
    passOn(control, context(now, state), news);
    if (news.advanced > 0) {
        owesFastRetransmit_ = false;
        orderlyEnd_ = scoreboard.next();
    }
    const Sequence inFlightBefore = scoreboard.inFlight();
    const Sequence duplicatesBefore = duplicates_;
    if (!state.options.sack) {
        countDuplicates(now, state, control, news);
    } else if (scoreboard.thirdHighestAcked() > scoreboard.first()) {
        markLosses(now, state, control);
    }
    endWhatIsOver(now, state, control);
    if (phase_ == Phase::Open && scoreboard.first() < lostEnd_) {
        // Step 4.
        beginFastRecovery(state, control, context(now, state));
        rescueAfter_ = scoreboard.first() + 1;
        // The last recovery may have resent this segment already, and that copy may be on its way.
        owesFastRetransmit_ = resendFrom_ <= scoreboard.first();
    } else if (owesAnswerTo(news, state)) {
        answerMark(state, control, context(now, state), news);
    }
    reduce(control, std::max<Sequence>(news.delivered + duplicates_ - duplicatesBefore, 1),
           scoreboard.inFlight() - duplicates_, news.advanced > 0 && scoreboard.inFlight() == inFlightBefore);
}

// It is asked twice for each ACK, and mostly nothing but the window matters.
LossRecovery::Choice TcpRecovery::choose(Time now, SenderState& state, CongestionControl& control, bool hasNewData) {
    const Scoreboard& scoreboard = state.scoreboard;
    const double window = UnusedHooks::plainWindow(control);
    if (window >= 1 && isCalm(now) && !owesFastRetransmit_ && !scoreboard.empty()) {
        const bool goes = hasNewData && window - static_cast<double>(scoreboard.inFlight() - duplicates_) >= 1;
        return {goes ? scoreboard.next() : nothing, timer_.deadline()};
    }
    return chooseInGeneral(now, state, control, hasNewData);
}

[[gnu::flatten, gnu::noinline]] LossRecovery::Choice TcpRecovery::chooseInGeneral(Time now, SenderState& state,
                                                                                  CongestionControl& control,
                                                                                  bool hasNewData) {
    const Scoreboard& scoreboard = state.scoreboard;
    if (now >= timer_.deadline()) {
        timeOut(now, state, control);
    } else if (hasNewData) {
        resumeAfterPause(now, state, control);
    }
    choseRescue_ = false;
    // Step 4.3: the first resend does not wait for the window.
    if (owesFastRetransmit_) {
        return {scoreboard.first(), timer_.deadline()};
    }
    // Step C. Outside recovery the same test gives limited transmit (step 3).
    if (const Time opens = opensAt(now, state, control, scoreboard.inFlight() - duplicates_); now < opens) {
        return {nothing, earlier(opens, timer_.deadline())};
    }
    if (phase_ == Phase::Open) {
        return {hasNewData ? scoreboard.next() : nothing, timer_.deadline()};
    }
    return {nextSegment(scoreboard, hasNewData, state.options.sack), timer_.deadline()};
}

void TcpRecovery::sending(Time now, SenderState& state, Sequence sequence) {
    const Scoreboard& scoreboard = state.scoreboard;
    noteSend(now);
    // §6 lets a resend restart the timer. Otherwise a timeout near one RTT would cut recovery short.
    if (!timer_.isRunning() || (sequence == scoreboard.first() && !hadPartialAck_)) {
        timer_.restart(now);
    }
    if (sequence == scoreboard.next()) {
        if (!scoreboard.hasGaps() && duplicates_ == 0) {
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
    result.inFlight = std::max<Sequence>(result.inFlight - duplicates_, 0);
    if (phase_ == Phase::Open) {
        result.flight = std::max(orderlyEnd_ - state.scoreboard.first(), Sequence{0});
    }
    return result;
}

// RFC 6298 §5.2 and §5.3. NewReno restarts it for the first partial ACK
// only (RFC 6582 §3.2), so that a timeout ends a recovery that would take a round trip for each of many losses.
void TcpRecovery::updateTimer(Time now, const SenderState& state, const AckNews& news) {
    const Scoreboard& scoreboard = state.scoreboard;
    sampleRtt(now, news);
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
[[gnu::noinline]] void TcpRecovery::markLosses(Time now, SenderState& state, CongestionControl& control) {
    const Scoreboard& scoreboard = state.scoreboard;
    const Sequence end = scoreboard.thirdHighestAcked();
    for (Sequence gap = scoreboard.firstUnacked(lostEnd_); gap < end; gap = scoreboard.firstUnacked(gap + 1)) {
        state.giveUp(now, control, gap);
    }
    lostEnd_ = std::max(lostEnd_, end);
}

// RFC 6582 §3.2. After a timeout, duplicates may come from needless resends, and show nothing.
[[gnu::noinline]] void TcpRecovery::countDuplicates(Time now, SenderState& state, CongestionControl& control,
                                                    const AckNews& news) {
    const Scoreboard& scoreboard = state.scoreboard;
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
        state.giveUp(now, control, scoreboard.first());
        lostEnd_ = scoreboard.first() + 1;
        owesFastRetransmit_ = true;
    }
}

// §5.1. A simulated receiver never takes a SACK back, so those are kept.
[[gnu::cold, gnu::noinline]] void TcpRecovery::timeOut(Time now, SenderState& state, CongestionControl& control) {
    Scoreboard& scoreboard = state.scoreboard;
    for (Sequence gap = scoreboard.first(); gap < scoreboard.next(); gap = scoreboard.firstUnacked(gap + 1)) {
        state.giveUp(now, control, gap);
    }
    scoreboard.markAllLost();
    duplicates_ = 0;
    beginAfterTimeout(state, control, context(now, state));
    owesFastRetransmit_ = false;
    hadPartialAck_ = false;
    lostEnd_ = scoreboard.next();
    resendFrom_ = scoreboard.first();
}

// NextSeg of §4, rules 1 to 4.
[[gnu::noinline]] Sequence TcpRecovery::nextSegment(const Scoreboard& scoreboard, bool hasNewData, bool mayRescue) {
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
