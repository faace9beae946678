// RcpConnection: the handshake, and the module's life from one connection to the next.

#include <inet/transportlayer/tcp/TcpAlgorithm.h>
#include <inet/transportlayer/tcp/TcpReceiveQueue.h>
#include <inet/transportlayer/tcp/TcpSackRexmitQueue.h>
#include <inet/transportlayer/tcp/TcpSendQueue.h>

#include "model/support/Convert.h"
#include "model/support/LiveWatch.h"
#include "model/tcp/RcpConnection.h"

namespace rcpsim {

using namespace inet;
using namespace inet::tcp;

Define_Module(RcpConnection);

RcpConnection::~RcpConnection() {
    cancelEvent(&wakeTimer_);
}

void RcpConnection::initialize() {
    LiveWatch::add("sender", [this]() -> std::string {
        if (!transfer_ || !transfer_->sender.isEstablished()) {
            return "not established";
        }
        const rcp::Sender& sender = transfer_->sender;
        return opp_stringf("rate %g bit/s, window %g, in flight %g, RTT %g s%s", sender.control().meanRate().bps(),
                           sender.control().window(), static_cast<double>(sender.inFlight()),
                           rcp::toSeconds(sender.rtt()),
                           sender.control().fallback() != rcp::Fallback::None ? ", fell back to TCP" : "");
    });
}

void RcpConnection::recycle() {
    Enter_Method_Silent();
    cancelEvent(&wakeTimer_);
    for (cMessage** timer : {&the2MSLTimer, &connEstabTimer, &finWait2Timer, &synRexmitTimer}) {
        cancelAndDelete(std::exchange(*timer, nullptr));
    }
    delete std::exchange(sendQueue, nullptr);
    delete std::exchange(receiveQueue, nullptr);
    delete std::exchange(rexmitQueue, nullptr);
    delete std::exchange(tcpAlgorithm, nullptr);
    delete std::exchange(state, nullptr);
    transfer_.reset();
    socketId = listeningSocketId = localPort = remotePort = ttl = -1;
    dscp = tos = -1;
    localAddr = remoteAddr = L3Address();
#if INET_VERSION >= 0x0406
    autoRead = true;
    peerClosedSentUp = false;
    maxByteCountRequested = 0;
#endif
}

TcpConnection* RcpConnection::cloneListeningConnection() {
    const auto newSocketId = static_cast<int>(getEnvir()->getUniqueNumber());
    auto* clone = static_cast<RcpConnection*>(host().createConnection(newSocketId));
    clone->initClonedConnection(this);
    return clone;
}

bool RcpConnection::isSynchronized() const {
    return transfer_ && fsm.getState() >= TCP_S_ESTABLISHED;
}

bool RcpConnection::peerIsRcpsim() const {
    return transfer_->format != nullptr || transfer_->flow != nullptr;
}

ObservedFlow::Protocol RcpConnection::protocol() const {
    const ObservedFlow* flow = host().findFlow(localPort, remotePort);
    const std::optional<ObservedFlow::Protocol> own = flow != nullptr ? flow->protocol(state->active) : std::nullopt;
    return own.value_or(ObservedFlow::Protocol{&host().scheme(), tcpMain->par("mss").intValue()});
}

void RcpConnection::beginTransfer(const rcp::HeaderFormat* format) {
    const auto [scheme, mss] = protocol();
    transfer_.emplace(*scheme, format);
    transfer_->flow = host().findFlow(localPort, remotePort);
    if (transfer_->flow != nullptr) {
        transfer_->flow->attach(*this, state->active);
        transfer_->turn = state->active ? transfer_->flow->turn() : nullptr;
    }
    if (transfer_->turn != nullptr) {
        transfer_->turn->resume = [this] {
            Enter_Method_Silent();
            wakeAt(now());
        };
    }
    const rcp::Bytes segmentSize = mss - rcp::wire::headerLength(format);
    if (segmentSize < 1) {
        throw cRuntimeError("mss leaves no room for data behind the congestion header");
    }
    state->snd_mss = static_cast<std::uint32_t>(segmentSize);
    state->sack_support = scheme->options.sack;
    state->ecnWillingness = scheme->options.ecn;
}

void RcpConnection::sendSyn() {
    if (!transfer_) {
        beginTransfer(protocol().scheme->format);
    }
    TcpConnection::sendSyn();
}

void RcpConnection::retryAsPlainTcp() {
    Enter_Method_Silent();
    if (fsm.getState() == TCP_S_SYN_SENT && transfer_->format != nullptr) {
        beginTransfer(nullptr);
        // INET puts its options only into a first SYN, or into one that it has counted as resent.
        state->syn_rexmit_count = std::max(state->syn_rexmit_count, 1);
        sendSyn();
        rescheduleAfter(toSimTime(transfer_->synWait), synRexmitTimer);
    }
}

// The answer has the SYN's kind of congestion header where it can, whatever this host's own protocol.
TcpEventCode RcpConnection::processSynInListen(Packet* packet, const Segment& segment, L3Address source,
                                               L3Address destination) {
    Enter_Method_Silent();
    const rcp::HeaderFormat* format = host().arrivingHeader().format();
    beginTransfer(format != nullptr && rcp::Receiver::understands(*protocol().scheme, *format) ? format : nullptr);
    transfer_->receiver.hear(now(), host().arrivingHeader());
    const TcpEventCode event = TcpConnection::processSynInListen(packet, segment, source, destination);
    // The window can be scaled from here on.
    updateRcvWnd();
    dropHandshakeLimit();
    return event;
}

TcpEventCode RcpConnection::processSegment1stThru8th(Packet* packet, const Segment& segment) {
    // INET negotiates SACK, but its own scoreboard is quadratic in the window, so it is never used.
    state->sack_enabled = false;

    // INET would answer a repeated SYN with a bare ACK, which the other host ignores.
    if (fsm.getState() == TCP_S_SYN_RCVD && segment->getSynBit() && !segment->getAckBit() &&
        segment->getSequenceNo() == state->irs) {
        state->syn_rexmit_count = std::max(state->syn_rexmit_count, 1);
        sendSynAck();
        return TCP_E_IGNORE;
    }
    return TcpConnection::processSegment1stThru8th(packet, segment);
}

// In a group only the sender keeps a timer, as on the embedded engine.
void RcpConnection::startSynRexmitTimer() {
    state->syn_rexmit_count = 0;
    if (transfer_->flow == nullptr || state->active) {
        rescheduleAfter(toSimTime(transfer_->synWait), synRexmitTimer);
    }
}

void RcpConnection::process_TIMEOUT_SYN_REXMIT(TcpEventCode& event) {
    if (transfer_->flow != nullptr) {
        state->syn_rexmit_count = 0;
    }
    TcpConnection::process_TIMEOUT_SYN_REXMIT(event);
    if (event != TCP_E_ABORT) {
        rescheduleAfter(toSimTime(transfer_->synWait), synRexmitTimer);
    }
}

// A group's flow never gives up: it completes, or it is counted as unfinished.
void RcpConnection::dropHandshakeLimit() {
    if (transfer_ && transfer_->flow != nullptr && connEstabTimer != nullptr) {
        cancelEvent(connEstabTimer);
    }
}

// TCP does not scale a SYN-ACK's window, which would hold the first round trip to 64 KiB. RCP's
// point is the full rate in that round trip, so between two of these hosts the window is scaled.
void RcpConnection::setSynAckWindow(TcpHeader& segment) const {
    const unsigned int scale = peerIsRcpsim() && state->ws_enabled ? state->rcv_wnd_scale : 0;
    segment.setWindow(static_cast<unsigned short>(std::min<std::uint32_t>(state->maxRcvBuffer >> scale, TCP_MAX_WIN)));
}

void RcpConnection::completeHandshake(const rcp::Header& header) {
    state->sack_enabled = false;
    if (state->active && peerIsRcpsim() && state->ws_enabled) {
        state->snd_wnd <<= state->snd_wnd_scale;
    }
    transfer_->segments.reset(state->iss + 1);
    transfer_->sender.establish(now(), header, rcp::wire::emptySegment(transfer_->format) + state->snd_mss,
                                {peerSacks(), state->ect, transfer_->options.countsMarks});
    transfer_->stallTimer.addSample(transfer_->sender.rtt());
}

}  // namespace rcpsim
