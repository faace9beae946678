#include "rcp/sender/Sender.h"

namespace rcp {

Sender::Sender(const SenderScheme& scheme)
    : control_(scheme.makeControl()),
      recovery_(scheme.makeRecovery()),
      probes_(scheme.probes ? wire::emptySegment(scheme.format) : 0),
      hasHeader_(scheme.format != nullptr),
      forgivesOneSyn_(scheme.forgivesOneSyn),
      synTimeout_(scheme.synTimeout),
      longestSynTimeout_(std::max(scheme.synTimeout, scheme.timer.longest)),
      synBackoff_(scheme.synBackoff) {
    if (control_->samplesDelivery()) {
        state_.deliveries = std::make_unique<DeliveryLog>();
    }
}

Time Sender::sendSyn(Time now) {
    if (synCount_++ == 0) {
        firstSyn_ = now;
    } else {
        synTimeout_ = std::min(fromSeconds(synBackoff_ * toSeconds(synTimeout_)), longestSynTimeout_);
    }
    return synTimeout_;
}

[[gnu::noinline]] void Sender::establish(Time now, const Header& header, Bytes segmentLength, TcpOptions options) {
    established_ = true;
    state_.segmentLength = segmentLength;
    state_.options = options;
    state_.handshakeTime = std::max(now - firstSyn_, Time{1});
    if (synCount_ == 1) {
        state_.rttEstimator.add(state_.handshakeTime);
    }
    if (hasHeader_) {
        control_->feedback(state_.context(now), header);
    }
    control_->established(state_.context(now), synCount_ > (forgivesOneSyn_ ? 2 : 1));
    if (auto other = recovery_->standIn(options)) {
        recovery_ = std::move(other);
    }
    recovery_->established(state_);
    fallback_ = control_->fallback();
}

void Sender::acknowledge(Time now, const Ack& ack, const Header& header) {
    AckNews news = state_.scoreboard.acknowledge(now, ack);
    if (state_.deliveries) {
        state_.deliveries->acknowledged(now, news);
    }
    if (news.rtt > Time::zero()) {
        state_.rttEstimator.add(news.rtt);
    }
    if (hasHeader_) {
        control_->feedback(state_.context(now), header);
        fallback_ = control_->fallback();
    }
    if (news.delivered > 0 || (ack.isDuplicate && !state_.options.sack)) {
        if (ack.markedBytes != Ack::notCounted) {
            countMarks(ack.markedBytes, news);
        }
        recovery_->acknowledged(now, state_, *control_, news);
    } else if (ack.blockCount == 0) {
        recovery_->heardEmptyAck(state_);
    }
}

// A count that seems to have gone more than half way round is that of an ACK which a later one overtook.
void Sender::countMarks(std::int32_t markedBytes, AckNews& news) {
    const std::int32_t more = (markedBytes - markedBytes_ + Ack::markedBytesPeriod) % Ack::markedBytesPeriod;
    if (more < Ack::markedBytesPeriod / 2) {
        news.markedBytes = more;
        markedBytes_ = markedBytes;
    }
    news.echoesMark = news.markedBytes > 0;
}

Sender::Step Sender::poll(Time now, Bytes newLength, Sequence waiting) {
    // In INET a packet passes the queue of an idle link too, in no time.
    const bool hasWaited = std::exchange(heldSince_, never) < now;
    if (now >= control_->timerAt_) {
        expireTimer(now);
    }
    const LossRecovery::Choice choice = recovery_->choose(now, state_, *control_, newLength > 0);
    followRate(now);
    if (choice.sequence == LossRecovery::nothing) {
        wasBlocked_ = true;
        if (state_.deliveries && newLength == 0 && static_cast<double>(inFlight()) < control_->window()) {
            state_.deliveries->ranOutOfData(inFlight() * state_.segmentLength);
        }
        return waitUntil(now, choice.deadline);
    }
    if (control_->delays_ && std::exchange(wasBlocked_, false) && now >= pacer_.readyAt()) {
        pacer_.holdUntil(now + control_->delayAfterWait(state_.context(now)));
    }
    if (sent() == 0) {
        control_->checkReady();
    }
    if (now < pacer_.readyAt()) {
        return waitForPacer(now, choice.deadline);
    }
    if (hasWaited) {
        state_.heldUntil = now + rtt();
    }
    const Bytes length = choice.sequence == sent() ? newLength : state_.scoreboard[choice.sequence].length;
    return send(now, choice.sequence, length, waiting);
}

[[gnu::cold, gnu::noinline]] void Sender::expireTimer(Time now) {
    control_->timerAt_ = never;
    control_->timerExpired(state_.context(now));
}

void Sender::followRate(Time now) {
    if (control_->paces_) {
        pacer_.setRate(now, control_->pacingRate());
    }
}

Sender::Step Sender::send(Time now, Sequence sequence, Bytes length, Sequence waiting) {
    const bool isNew = sequence == sent();
    if (control_->hearsSending_) {
        control_->sending(state_.context(now), {!isNew, waiting});
        followRate(now);
    }
    pacer_.sent(now, length);
    probes_.sentData(now, pacer_.readyAt() > now + state_.rtt());
    recovery_->sending(now, state_, sequence);
    if (state_.deliveries) {
        state_.deliveries->sent(now, sequence, inFlight());
    }
    state_.scoreboard.send(now, sequence, length);
    // RFC 3168 §6.1.5: a resend is not ECN-capable. Senders that count marks make it so, or it would wait in another
    // queue than the rest of its flow.
    const bool usesEcn = state_.options.ecn && (isNew || state_.options.countsMarks);
    return {Step::Action::SendData,
            sequence,
            never,
            usesEcn ? Ecn::Capable : Ecn::NotCapable,
            usesEcn && isNew && std::exchange(state_.owesCwr, false),
            std::exchange(state_.hasTimedOut, false),
            usesEcn && control_->usesEct1()};
}

// Without probes, a flow at the router's lowest rate would wait 67 RTTs to hear of a better one.
Sender::Step Sender::waitForPacer(Time now, Time deadline) {
    const Time probeAt = probes_.next(pacer_.readyAt(), pacer_.rate(), state_.rtt());
    if (now >= probeAt) {
        probes_.sentProbe(now);
        pacer_.sentBetween(probes_.length());
        return {Step::Action::SendProbe, 0, never};
    }
    return waitUntil(now, earlier(earlier(pacer_.readyAt(), probeAt), deadline));
}

// A timer that was set for the past must not turn the engine's clock back, or stop it.
Sender::Step Sender::waitUntil(Time now, Time deadline) const {
    return {Step::Action::Wait, 0, earlier(deadline, later(control_->timerAt_, now + Time{1}))};
}

}  // namespace rcp
