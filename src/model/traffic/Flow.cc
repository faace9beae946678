#include "model/traffic/Flow.h"

#include <inet/common/packet/chunk/ByteCountChunk.h>
#include <inet/transportlayer/common/L4PortTag_m.h>

#include "model/support/Convert.h"

namespace rcpsim {

using namespace inet;

namespace {

/// Ends a connection without a word to the other host or to the application.
void abandon(tcp::TcpConnection* connection) {
    if (connection != nullptr) {
        connection->getTcpMain()->removeConnection(connection);
    }
}

}  // namespace

void Way::send(Packet* packet, int port) const {
    const cContextSwitcher asTheApp(app);
    // A module can send only what it owns, and a copy belongs to whoever makes it.
    datagrams->sendTo(std::unique_ptr<Packet>(packet)->dup(), receiver, port);
}

Packet* makeDatagram(const char* name, int sourcePort, rcp::Bytes length) {
    using namespace rcp::wire;
    auto* packet = new Packet(name, makeShared<ByteCountChunk>(B(length - pppFraming - ipHeader - udpHeader)));
    packet->addTag<L4PortReq>()->setSrcPort(sourcePort);
    return packet;
}

Flow::Flow(FlowContext& context, const Way& way, int port, const rcp::FlowRecord& record)
    : context_(context),
      way_(way),
      port_(port),
      record_(record),
      turn_(context.startsAtHosts ? std::make_shared<Turn>() : nullptr),
      traced_(context.traceNext()) {}

Flow::~Flow() {
    if (turn_) {
        turn_->resume = nullptr;
    }
    if (traced_) {
        traced_->end();
    }
}

TcpFlow::TcpFlow(FlowContext& context, const Way& way, int port, const rcp::FlowRecord& record)
    : Flow(context, way, port, record) {
    const cContextSwitcher asTheApp(way.app);
    socket_.setOutputGate(way.app->gate("socketOut"));
    socket_.bind(port);
    socket_.connect(way.receiver, FlowDirectory::sinkPort);
    writeMore();
}

std::optional<ObservedFlow::Protocol> TcpFlow::protocol(bool isSender) const {
    const std::optional<rcp::SenderScheme>& scheme = context_.schemes.at(isSender ? 0 : 1);
    return scheme ? std::optional<Protocol>({&*scheme, context_.packetLength - rcp::wire::plainHeaders}) : std::nullopt;
}

void TcpFlow::stop() {
    abandon(senderEnd_);
    abandon(receiverEnd_);
}

void TcpFlow::attach(tcp::TcpConnection& connection, bool isSender) {
    (isSender ? senderEnd_ : receiverEnd_) = &connection;
}

void TcpFlow::detach(const tcp::TcpConnection& connection) {
    (senderEnd_ == &connection ? senderEnd_ : receiverEnd_) = nullptr;
}

void TcpFlow::delivered(rcp::Sequence firstByte, rcp::Time queued) {
    if (context_.monitor->packetDelivered(now(), record_, firstByte / context_.payload, queued)) {
        context_.completed(record_.spec);
    }
}

void TcpFlow::sent(const rcp::SenderReading& sender, rcp::Sequence sequence) {
    context_.monitor->packetSent(now(), record_, sequence, [&] { return sender; });
    if (written_ < record_.spec.size && written_ - sequence <= packetsPerWrite() / 2) {
        writeMore();
    }
}

void TcpFlow::timedOut() {
    context_.monitor->timedOut(now(), record_);
}

bool TcpFlow::enter(rcp::Sender::Step& step) {
    const auto id = static_cast<std::uint64_t>(port_);
    return !context_.edge || context_.edge->enter(now(), {id, context_.packetLength, step.ecn, step.windowWasReduced});
}

bool TcpFlow::leave(rcp::Sequence firstByte) {
    const bool passes = !context_.edge || context_.edge->leave(now(), port_, firstByte / context_.payload);
    if (traced_) {
        traced_->metEdge(passes);
    }
    return passes;
}

bool TcpFlow::returnAck(bool echoesMark) {
    return context_.edge ? context_.edge->returnAck(now(), port_, echoesMark) : echoesMark;
}

void TcpFlow::fellBack(rcp::Fallback reason) {
    context_.monitor->fellBack(now(), record_, reason);
}

bool TcpFlow::acknowledged(rcp::Sequence packets) {
    if (packets < record_.spec.size) {
        return false;
    }
    abandon(receiverEnd_);
    context_.forget(port_);
    return true;
}

// TCP's send queue holds less than 2 GiB, so a long flow is written in pieces.
std::int64_t TcpFlow::packetsPerWrite() const {
    return (rcp::Bytes{1} << 27U) / context_.payload;
}

void TcpFlow::writeMore() {
    const cContextSwitcher asTheApp(way_.app);
    const std::int64_t packets = std::min(record_.spec.size - written_, packetsPerWrite());
    written_ += packets;
    socket_.send(new Packet("data", makeShared<ByteCountChunk>(B(packets * context_.payload))));
}

// With nothing coming back, delaying every packet is the same as starting later.
UdpFlow::UdpFlow(FlowContext& context, const Way& way, int port, const rcp::FlowRecord& record,
                 rcp::OnOffSchedule schedule)
    : Flow(context, way, port, record), schedule_(std::move(schedule)) {
    timer_.setContextPointer(this);
    context.source->scheduleAfter(toSimTime(delayAtStart()), &timer_);
    if (turn_) {
        turn_->resume = [this] {
            const cContextSwitcher asTheSource(context_.source);
            context_.source->scheduleAfter(SIMTIME_ZERO, &timer_);
        };
    }
}

UdpFlow::~UdpFlow() {
    context_.source->cancelEvent(&timer_);
}

void UdpFlow::sendNext() {
    if (turn_ && turn_->holds()) {
        return;
    }
    Packet* packet = makeDatagram("datagram", port_, context_.packetLength);
    if (turn_) {
        turn_->count(*packet);
    }
    if (traced_) {
        traced_->sentDatagram(*packet);
    }
    way_.send(packet, FlowDirectory::sinkPort);
    context_.source->scheduleAfter(toSimTime(schedule_.wait(context_.datagramGap)), &timer_);
}

void UdpFlow::delivered(rcp::Time queued) {
    context_.monitor->datagramDelivered(now(), record_, queued);
}

}  // namespace rcpsim
