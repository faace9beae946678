#include "rcp/sender/Sender.h"

#include "rcp/sender/RetransmissionTimer.h"

namespace rcp {

Sender::Sender(const SenderScheme& scheme)
    : control_(scheme.makeControl()),
      recovery_(scheme.makeRecovery()),
      synTimeout_(scheme.synTimeout),
      hasHeader_(scheme.headerKind != HeaderKind::None),
      probes_(scheme.probes) {}

Time Sender::sendSyn(Time now) {
    if (synCount_++ == 0) {
        firstSyn_ = now;
    } else {
        synTimeout_ = std::max(synTimeout_, std::min(2 * synTimeout_, RetransmissionTimer::maxTimeout));
    }
    return synTimeout_;
}

void Sender::establish(Time now, const Header& header) {
    established_ = true;
    state_.handshakeTime = std::max(now - firstSyn_, Time{1});
    if (synCount_ == 1) {
        state_.rttEstimator.add(state_.handshakeTime);
    }
    if (hasHeader_) {
        control_->feedback(state_.context(now), header);
    }
    control_->established(state_.context(now), synCount_ > 1);
    recovery_->established(state_);
}

void Sender::acknowledge(Time now, const Ack& ack, const Header& header) {
    const AckNews news = state_.scoreboard.acknowledge(now, ack);
    if (news.rtt > Time::zero()) {
        state_.rttEstimator.add(news.rtt);
    }
    if (hasHeader_) {
        control_->feedback(state_.context(now), header);
    }
    if (news.delivered > 0) {
        recovery_->acknowledged(now, state_, *control_, news);
    }
}

Sender::Step Sender::poll(Time now, Bytes newLength) {
    const LossRecovery::Choice choice = recovery_->choose(now, state_, *control_, newLength > 0);
    if (choice.sequence == LossRecovery::nothing) {
        return {Step::Action::Wait, 0, choice.deadline};
    }
    // The gap is reckoned from the present rate, so that new feedback acts at once.
    const Rate rate = control_->pacingRate();
    if (lastLength_ == 0) {
        control_->checkReady();
    } else if (!rate.isZero()) {
        const Time readyAt = lastData_ + rate.timeFor(lastLength_);
        if (now < readyAt) {
            return waitForPacer(now, readyAt, choice.deadline);
        }
    }
    Scoreboard& scoreboard = state_.scoreboard;
    lastLength_ = choice.sequence == scoreboard.next() ? newLength : scoreboard[choice.sequence].length;
    lastData_ = lastPacket_ = now;
    recovery_->sending(now, state_, choice.sequence);
    scoreboard.send(now, choice.sequence, lastLength_);
    return {Step::Action::SendData, choice.sequence, never};
}

// Without probes, a flow at the router's lowest rate would wait 100 RTTs to hear of a better one.
Sender::Step Sender::waitForPacer(Time now, Time readyAt, Time deadline) {
    const Time probeAt = probes_ ? lastPacket_ + state_.rtt() : never;
    if (now >= probeAt) {
        lastPacket_ = now;
        return {Step::Action::SendProbe, 0, never};
    }
    return {Step::Action::Wait, 0, std::min({readyAt, probeAt, deadline})};
}

}  // namespace rcp
