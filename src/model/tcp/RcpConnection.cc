// RcpConnection: the data transfer and the close.

#include "model/tcp/RcpConnection.h"

#include <inet/transportlayer/tcp/TcpSendQueue.h>

#include "model/support/Convert.h"
#include "model/support/QueueingDelay.h"
#include "model/tcp/MarkCount.h"

namespace rcpsim {

using namespace inet;
using namespace inet::tcp;

bool RcpConnection::processTCPSegment(Packet* packet, const Segment& segment, L3Address source, L3Address destination) {
    Enter_Method_Silent();
    const auto dataLength = static_cast<std::uint32_t>(B(packet->getDataLength() - segment->getHeaderLength()).get());
    const rcp::Header header = host().arrivingHeader();
    if (transfer_) {
        if (dataLength > 0 && transfer_->flow != nullptr && !transfer_->flow->leave(firstByteOf(*segment))) {
            delete packet;
            return true;
        }
        transfer_->receiver.hear(now(), header);
    }
    const rcp::Time queued = queueingDelayOf(*packet);
    accepted_ = false;
    const std::uint32_t duplicatesBefore = state == nullptr ? 0 : state->dupacks;
    if (!TcpConnection::processTCPSegment(packet, segment, source, destination)) {
        return false;
    }
    if (!isSynchronized()) {
        return true;
    }

    rcp::Sender& sender = transfer_->sender;
    const bool answersSyn = !sender.isEstablished() && segment->getSynBit();
    if (!sender.isEstablished()) {
        completeHandshake(header);
        // INET takes a probe that ends the handshake for a plain ACK, and its sender would wait for a rate in vain.
        if (!answersSyn && dataLength == 0 && segment->getSequenceNo() == state->irs) {
            sendAck();
        }
    } else if (segment->getAckBit() && !segment->getSynBit() &&
               !receiveAck(segment, header, state->dupacks > duplicatesBefore)) {
        return false;
    }
    if (accepted_) {
        receiveData(*segment, dataLength, queued);
        if (segment->getFinBit()) {
            sendAck();
        }
    }
    const std::uint32_t sentBefore = state->snd_max;
    const bool alive = sendWhatIsDue();
    if (alive && answersSyn && state->snd_max == sentBefore) {
        sendAck();
    }
    return alive;
}

bool RcpConnection::processAppCommand(cMessage* message) {
    Enter_Method_Silent();
    if (!TcpConnection::processAppCommand(message)) {
        return false;
    }
    dropHandshakeLimit();
    return !isSynchronized() || sendWhatIsDue();
}

bool RcpConnection::processTimer(cMessage* timer) {
    return timer == &wakeTimer_ ? sendWhatIsDue() : TcpConnection::processTimer(timer);
}

// The FIN has to wait its turn behind paced data, so it is always left to handleStall.
void RcpConnection::process_CLOSE(TcpEventCode& event, TcpCommand* command, cMessage* message) {
    const int current = fsm.getState();
    if (current != TCP_S_SYN_RCVD && current != TCP_S_ESTABLISHED && current != TCP_S_CLOSE_WAIT) {
        TcpConnection::process_CLOSE(event, command, message);
        return;
    }
    delete command;
    delete message;
    state->send_fin = true;
    state->snd_fin_seq = sendQueue->getBufferEndSeq();
    event = TCP_E_IGNORE;
}

void RcpConnection::sendToIP(Packet* packet, const Ptr<TcpHeader>& segment) {
    const bool hasData = packet->getByteLength() > 0;
    const bool isProbe = !hasData && segment->getSequenceNo() == state->snd_una - 1;
    RcpTcp::Wrapping wrapping;
    if (segment->getSynBit()) {
        transfer_->synWait = transfer_->sender.sendSyn(now());
        if (segment->getAckBit()) {
            setSynAckWindow(*segment);
        }
    } else {
        const rcp::Ack ack = transfer_->receiver.takeAck(!hasData && peerSacks());
        appendSackOption(*segment, ack, state->irs + 1);
        if (!hasData && !isProbe && state->ect) {
            appendMarkCount(*segment, ack);
        }
        segment->setEceBit(ack.echoesMark);
        wrapping.isDropped = hasData && transfer_->flow != nullptr && !transfer_->flow->enter(transfer_->step);
        segment->setCwrBit(transfer_->step.windowWasReduced);
        if (hasData && !wrapping.isDropped && transfer_->turn != nullptr) {
            transfer_->turn->count(*packet);
        }
    }

    if (hasData || isProbe || segment->getSynBit()) {
        wrapping.header = transfer_->sender.header(now());
    }
    transfer_->receiver.addEcho(wrapping.header);
    wrapping.usesEct1 = transfer_->step.usesEct1;
    wrapping.ecn = std::exchange(transfer_->step, {}).ecn;
    if (transfer_->flow != nullptr) {
        wrapping.delay = transfer_->flow->extraDelay();
        wrapping.traced = transfer_->flow->traced();
    }
    if (wrapping.traced != nullptr && hasData) {
        wrapping.sender = transfer_->sender.reading();
    }
    host().wrapNext(wrapping);
    TcpConnection::sendToIP(packet, segment);
}

/// Returns whether the connection lives on.
bool RcpConnection::receiveAck(const Segment& segment, const rcp::Header& header, bool isDuplicate) {
    // INET overlooks a window update while nothing is outstanding.
    if (segment->getAckNo() == state->snd_max) {
        updateWndInfo(segment);
    }
    ObservedFlow* flow = state->active ? transfer_->flow : nullptr;
    rcp::Ack ack = transfer_->segments.acknowledge(state->snd_una, *segment);
    ack.isDuplicate = isDuplicate;
    ack.echoesMark = state->ect && segment->getEceBit();
    ack.markedBytes = markCountOf(*segment);
    if (flow != nullptr) {
        ack.echoesMark = flow->returnAck(ack.echoesMark);
    }
    transfer_->sender.acknowledge(now(), ack, header);
    reportFallback();
    return flow == nullptr || !flow->acknowledged(transfer_->sender.acknowledged());
}

rcp::Sequence RcpConnection::firstByteOf(const TcpHeader& segment) const {
    const rcp::Sequence next = transfer_->receiver.next();
    return next +
           static_cast<std::int32_t>(segment.getSequenceNo() - (state->irs + 1 + static_cast<std::uint32_t>(next)));
}

void RcpConnection::receiveData(const TcpHeader& segment, std::uint32_t length, rcp::Time queued) {
    rcp::Receiver& receiver = transfer_->receiver;
    const rcp::Sequence begin = firstByteOf(segment);
    receiver.hearEcn(state->gotCeIndication ? rcp::Ecn::Marked : rcp::Ecn::NotCapable, segment.getCwrBit(),
                     rcp::wire::emptySegment(transfer_->format) + length);
    if (receiver.receive(now(), {begin, begin + length}) > 0 && transfer_->flow != nullptr) {
        transfer_->flow->delivered(begin, queued);
    }
}

/// Returns whether the connection lives on.
bool RcpConnection::sendWhatIsDue() {
    using Action = rcp::Sender::Step::Action;
    const rcp::Bytes headers = rcp::wire::emptySegment(transfer_->format);
    if (transfer_->receiver.ackDue() <= now()) {
        sendAck();
    }
    while (transfer_->turn == nullptr || !transfer_->turn->holds()) {
        const std::uint32_t newLength = nextSegmentLength();
        const rcp::Sequence waiting =
            (sendQueue->getBytesAvailable(state->snd_max) + state->snd_mss - 1) / state->snd_mss;
        const rcp::Sender::Step step = transfer_->sender.poll(now(), newLength == 0 ? 0 : headers + newLength, waiting);
        if (step.action == Action::Wait) {
            reportFallback();
            const bool alive = handleStall();
            wakeAt(std::min({step.wakeAt, transfer_->stallTimer.deadline(), transfer_->receiver.ackDue()}));
            return alive;
        }
        if (step.action == Action::SendProbe) {
            sendEmptyProbe();
            continue;
        }
        if (step.sequence == transfer_->segments.next()) {
            transfer_->segments.add(newLength);
        }
        if (step.followsTimeout && transfer_->flow != nullptr) {
            transfer_->flow->timedOut();
        }
        transfer_->step = step;
        sendDataSegment(step.sequence);
    }
    transfer_->sender.waitForHost(now());
    return true;
}

// A segment is cut short to fit the receiver's window only if nothing else would open it (RFC 1122 §4.2.3.4).
std::uint32_t RcpConnection::nextSegmentLength() const {
    const std::uint32_t wanted = std::min(sendQueue->getBytesAvailable(state->snd_max), state->snd_mss);
    const std::uint32_t outstanding = state->snd_max - state->snd_una;
    if (outstanding + wanted <= state->snd_wnd) {
        return wanted;
    }
    return outstanding == 0 ? state->snd_wnd : 0;
}

void RcpConnection::sendDataSegment(rcp::Sequence sequence) {
    const SegmentMap& segments = transfer_->segments;
    // INET would put the FIN on the last segment, and so change its length between transmissions.
    const bool closing = std::exchange(state->send_fin, false);
    state->snd_nxt = seqMax(segments.beginOf(sequence), state->snd_una);
    sendSegment(segments.endOf(sequence) - state->snd_nxt);
    state->snd_nxt = state->snd_max;
    state->send_fin = closing;
    if (transfer_->flow != nullptr) {
        transfer_->flow->sent(transfer_->sender.reading(), sequence);
    }
}

// Like a keep-alive, it lies just outside the window, which any TCP answers with an ACK.
void RcpConnection::sendEmptyProbe() {
    const auto segment = makeShared<TcpHeader>();
    segment->setSequenceNo(state->snd_una - 1);
    segment->setAckBit(true);
    segment->setAckNo(state->rcv_nxt);
    segment->setWindow(updateRcvWnd());
    sendToIP(new Packet("probe"), segment);
}

void RcpConnection::reportFallback() {
    const rcp::Fallback reason = transfer_->sender.takeFallback();
    if (reason == rcp::Fallback::None) {
        return;
    }
    if (transfer_->flow != nullptr) {
        transfer_->flow->fellBack(reason);
    } else {
        tcpMain->emit(registerSignal("fallbackReason"), static_cast<double>(reason));
    }
}

/// Sends and resends the FIN, and probes a closed window. Returns whether the connection lives on.
bool RcpConnection::handleStall() {
    constexpr int maxFins = 12;
    rcp::RetransmissionTimer& timer = transfer_->stallTimer;
    const bool hasUnsentData = sendQueue->getBytesAvailable(state->snd_max) > 0;
    const bool owesFin = state->send_fin && !hasUnsentData && !state->fin_ack_rcvd;
    const bool windowIsClosed = hasUnsentData && state->snd_wnd == 0 && state->snd_una == state->snd_max;
    if (!owesFin && !windowIsClosed) {
        timer.stop();
        return true;
    }
    const bool isFirstFin = owesFin && transfer_->finsSent == 0;
    // A FIN cannot be acknowledged before the data ahead of it.
    const bool awaitsData = owesFin && seqLess(state->snd_una, state->snd_fin_seq);
    if (!isFirstFin && (awaitsData || !timer.isRunning())) {
        timer.restart(now());
    }
    if (!isFirstFin && now() < timer.deadline()) {
        return true;
    }
    if (!isFirstFin) {
        timer.backOff();
    }
    timer.restart(now());
    if (windowIsClosed) {
        sendEmptyProbe();
        return true;
    }
    if (++transfer_->finsSent > maxFins) {
        signalConnectionTimeout();
        return performStateTransition(TCP_E_ABORT);
    }
    state->snd_nxt = state->snd_fin_seq;
    sendFin();
    state->snd_max = state->snd_nxt = state->snd_fin_seq + 1;
    return !isFirstFin || performStateTransition(TCP_E_CLOSE);
}

// A timer that is due too early just polls again, which is cheaper than moving it on every ACK.
void RcpConnection::wakeAt(rcp::Time time) {
    if (time < rcp::never && (!wakeTimer_.isScheduled() || toSimTime(time) < wakeTimer_.getArrivalTime())) {
        rescheduleAt(toSimTime(time), &wakeTimer_);
    }
}

}  // namespace rcpsim
