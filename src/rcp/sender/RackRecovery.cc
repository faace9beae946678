#include "rcp/sender/RackRecovery.h"

#include <utility>

#include "rcp/sender/TcpRecovery.h"

namespace rcp {
namespace {

WindowRecovery::Settings withLinuxMargin(WindowRecovery::Settings settings) {
    settings.timer.leastMargin = settings.timer.shortest;
    return settings;
}

}  // namespace

RackRecovery::RackRecovery(const Settings& settings) : WindowRecovery(withLinuxMargin(settings)), settings_(settings) {}

std::unique_ptr<LossRecovery> RackRecovery::standIn(TcpOptions agreed) const {
    return agreed.sack ? nullptr : std::make_unique<TcpRecovery>(withLinuxMargin(settings_));
}

void RackRecovery::established(const SenderState& state) {
    WindowRecovery::established(state);
    rack_.established(state);
}

// §7.4.2: both the probe and the segment that it repeated have arrived.
void RackRecovery::heardEmptyAck(const SenderState& state) {
    if (state.scoreboard.first() == probeEnd_) {
        probeEnd_ = nothing;
    }
}

// The control hears of the ACK once its losses are known, as in Linux.
[[gnu::flatten]] void RackRecovery::acknowledged(Time now, SenderState& state, CongestionControl& control,
                                                 const AckNews& news) {
    const Scoreboard& scoreboard = state.scoreboard;
    sampleRtt(now, news);
    if (scoreboard.empty()) {
        timer_.stop();
    } else if (news.advanced > 0) {
        timer_.restart(now);
    }
    owesProbe_ = false;
    rack_.acknowledged(now, news);
    if (trial_ != Trial::None) {
        judgeTimeout(now, state, control, news);
    }
    endWhatIsOver(now, state, control);
    judgeProbe(now, state, control);
    const bool foundLosses = findLosses(now, state, control);
    passOn(control, context(now, state), news);
    if (owesAnswerTo(news, state)) {
        answerMark(state, control, context(now, state), news);
    }
    reduce(control, news.delivered, scoreboard.inFlight(), news.advanced > 0 && !foundLosses);
    scheduleProbe(now, state);
}

[[gnu::flatten]] LossRecovery::Choice RackRecovery::choose(Time now, SenderState& state, CongestionControl& control,
                                                           bool hasNewData) {
    const Scoreboard& scoreboard = state.scoreboard;
    if (now >= earlier(earlier(rack_.deadline(), probeAt_), timer_.deadline())) {
        actOnTimers(now, state, control);
    }
    if (hasNewData) {
        resumeAfterPause(now, state, control);
    }
    const Time deadline = rack_.deadline() != never ? rack_.deadline() : earlier(timer_.deadline(), probeAt_);
    // §7.3.
    if (owesProbe_) {
        return {hasNewData ? scoreboard.next() : scoreboard.next() - 1, deadline};
    }
    const Sequence lost = rack_.firstLost(scoreboard);
    owesFastRetransmit_ = owesFastRetransmit_ && lost != nothing;
    if (owesFastRetransmit_) {
        return {lost, deadline};
    }
    if (const Time opens = opensAt(now, state, control, scoreboard.inFlight()); now < opens) {
        return {nothing, std::min(opens, deadline)};
    }
    const bool takesNew = hasNewData && (lost == nothing || trial_ == Trial::SendsNewData);
    return {takesNew ? scoreboard.next() : lost, deadline};
}

void RackRecovery::sending(Time now, SenderState& state, Sequence sequence) {
    const Scoreboard& scoreboard = state.scoreboard;
    const bool isNew = sequence == scoreboard.next();
    noteSend(now);
    rack_.sent(now, sequence);
    owesFastRetransmit_ = false;
    if (!timer_.isRunning() || sequence == scoreboard.first()) {
        timer_.restart(now);
    }
    if (std::exchange(owesProbe_, false)) {
        probeEnd_ = sequence + 1;
        probeWasResend_ = !isNew;
    } else if (isNew && phase_ == Phase::Open && !scoreboard.hasGaps()) {
        probeAt_ = probeTime(now, state, sequence + 1);
    }
}

CongestionControl::Context RackRecovery::context(Time now, const SenderState& state) const {
    CongestionControl::Context result = state.context(now);
    result.inRecovery = phase_ == Phase::FastRecovery;
    return result;
}

bool RackRecovery::findLosses(Time now, SenderState& state, CongestionControl& control) {
    const Rack::Found found = rack_.detectLosses(now, state, control, phase_ != Phase::Open);
    // §9.3: a resend that is lost after a timeout is new congestion.
    if ((phase_ == Phase::Open && found.any) || (phase_ == Phase::AfterTimeout && found.resend)) {
        beginFastRecovery(state, control, context(now, state));
        owesFastRetransmit_ = true;
        probeEnd_ = nothing;
        trial_ = Trial::None;
    }
    return found.any;
}

// §8: one timer stands for all three, so no two expire together.
[[gnu::cold, gnu::noinline]] void RackRecovery::actOnTimers(Time now, SenderState& state, CongestionControl& control) {
    if (now >= rack_.deadline()) {
        findLosses(now, state, control);
        // Linux lets this count as one delivery, or nothing might be left to draw another ACK.
        reduce(control, 1, state.scoreboard.inFlight(), false);
        timer_.restart(now);
    } else if (now >= probeAt_) {
        probeAt_ = never;
        owesProbe_ = probeEnd_ == nothing;
        if (owesProbe_) {
            timer_.restart(now);
        }
    }
    if (now < timer_.deadline() || rack_.deadline() != never) {
        return;
    }
    // RFC 5682 §3.1: a timeout within a recovery has a loss behind it.
    if (phase_ == Phase::Open) {
        trial_ = Trial::AwaitsFirstAck;
        timedOutAt_ = now;
    } else if (trial_ == Trial::SendsNewData) {
        trial_ = Trial::None;
    }
    rack_.timeOut(now, state, control);
    beginAfterTimeout(state, control, context(now, state), isCutting(state));
    owesFastRetransmit_ = true;
    owesProbe_ = false;
    probeEnd_ = nothing;
}

// §7.2.
void RackRecovery::scheduleProbe(Time now, const SenderState& state) {
    const Scoreboard& scoreboard = state.scoreboard;
    const bool isInOrder = phase_ == Phase::Open && !scoreboard.hasGaps();
    probeAt_ = isInOrder && !scoreboard.empty() ? probeTime(now, state, scoreboard.next()) : never;
}

// The ACK of a lone segment may be held back. Linux allows minRto for that, and else two ticks of its clock.
Time RackRecovery::probeTime(Time now, const SenderState& state, Sequence sentEnd) const {
    const bool isLone = sentEnd - state.scoreboard.first() == 1;
    const Time margin = isLone ? settings_.timer.shortest : 2 * settings_.timer.granularity;
    return std::min(now + 2 * state.rtt() + margin, timer_.deadline());
}

// §7.4.2. A repeated segment that drew no ACK of its own has mended a loss.
void RackRecovery::judgeProbe(Time now, SenderState& state, CongestionControl& control) {
    if (probeEnd_ == nothing || state.scoreboard.first() < probeEnd_ + (probeWasResend_ ? 1 : 0)) {
        return;
    }
    probeEnd_ = nothing;
    if (probeWasResend_) {
        control.lost(context(now, state));
        control.recovered(context(now, state));
        state.owesCwr = true;
    }
}

// RFC 5682 §3.1, steps 2 and 3.
[[gnu::noinline]] void RackRecovery::judgeTimeout(Time now, SenderState& state, CongestionControl& control,
                                                  const AckNews& news) {
    if (news.sentAt < timedOutAt_) {
        rack_.undo(state.scoreboard, news);
        control.timeoutUndone(context(now, state));
        recoveryEnd_ = state.scoreboard.first();
        trial_ = Trial::None;
    } else {
        const bool goesOn = trial_ == Trial::AwaitsFirstAck && state.scoreboard.first() < recoveryEnd_;
        trial_ = goesOn ? Trial::SendsNewData : Trial::None;
    }
}

}  // namespace rcp
