#include "model/monitor/TracedFlow.h"

#include <inet/common/ProtocolGroup.h>
#include <inet/common/ProtocolTag_m.h>
#include <inet/transportlayer/tcp_common/TcpHeader.h>

#include "model/header/Codepoints.h"
#include "model/header/Protocols.h"
#include "model/monitor/PacketTracer.h"
#include "model/support/Convert.h"
#include "model/tcp/ObservedFlow.h"

namespace rcpsim {

using namespace inet;
using rcp::PacketEvent;
using rcp::PacketKind;

namespace {

/// Of one that has no IP header yet.
rcp::PacketView viewOf(const Packet& packet, rcp::Bytes missing) {
    rcp::PacketView view;
    view.length = packet.getByteLength() + missing + rcp::wire::ipHeader + rcp::wire::pppFraming;
    if (const auto ecn = packet.findTag<EcnReq>()) {
        view.ecn = ecnOf(ecn->getExplicitCongestionNotification());
        view.usesEct1 = ecn->getExplicitCongestionNotification() == IP_ECN_ECT_1;
    }
    return view;
}

}  // namespace

void TracedFlow::sent(const Packet& segment, const rcp::SenderReading& sender, bool isDroppedByEdge) {
    rcp::PacketView view = viewOf(segment, 0);
    const Protocol* protocol = segment.getTag<PacketProtocolTag>()->getProtocol();
    if (const int number = ProtocolGroup::getIpProtocolGroup()->findProtocolNumber(protocol); announcesHeader(number)) {
        view.header = peekHeader(segment, b(0), number);
    }
    const rcp::PacketLabel label = labelOf(segment, view.header);
    tracer_.trace.add({now(), PacketEvent::Send, "", label, view, -1,
                       label.kind == PacketKind::Data ? std::optional(sender) : std::nullopt});
    if (isDroppedByEdge) {
        tracer_.trace.add({now(), PacketEvent::Drop, edge_, label, view});
    } else {
        tracer_.packets_[segment.getTreeId()] = {shared_from_this(), label, view};
    }
}

void TracedFlow::sentDatagram(const Packet& payload) {
    const rcp::PacketView view = viewOf(payload, rcp::wire::udpHeader);
    const rcp::PacketLabel label{label_.group, label_.flow, PacketKind::Datagram};
    tracer_.trace.add({now(), PacketEvent::Send, "", label, view});
    tracer_.packets_[payload.getTreeId()] = {shared_from_this(), label, view};
}

rcp::PacketLabel TracedFlow::labelOf(const Packet& segment, const rcp::Header& header) {
    const B offset(rcp::wire::lengthOf(header));
    const auto tcp = segment.peekDataAt<tcp::TcpHeader>(offset);
    const bool isForward = tcp->getDestPort() == FlowDirectory::sinkPort;
    rcp::PacketLabel label = label_;
    if (tcp->getSynBit()) {
        synNumber_ = isForward ? tcp->getSequenceNo() : synNumber_;
        label.kind = isForward ? PacketKind::Syn : PacketKind::SynAck;
        return label;
    }
    const std::uint32_t number = isForward ? tcp->getSequenceNo() : tcp->getAckNo();
    lastByte_ += static_cast<std::int32_t>(number - synNumber_ - 1 - static_cast<std::uint32_t>(lastByte_));
    label.sequence = lastByte_ / payload_;
    if (segment.getDataLength() == offset + tcp->getHeaderLength()) {
        // A probe lies a byte before a packet's start.
        label.kind = isForward && lastByte_ % payload_ != 0 ? PacketKind::Probe : PacketKind::Ack;
    }
    return label;
}

void TracedFlow::arrived(const Arrival& arrival) {
    if (!isOver_ && !edge_.empty() && arrival.label.kind == PacketKind::Data) {
        beforeEdge_.push_back(arrival);
    } else {
        tracer_.trace.add(
            {now(), isOver_ ? PacketEvent::Discard : PacketEvent::Deliver, "", arrival.label, arrival.view});
    }
}

void TracedFlow::metEdge(bool passes) {
    if (!beforeEdge_.empty()) {
        const Arrival& arrival = beforeEdge_.front();
        tracer_.trace.add({now(), passes ? PacketEvent::Deliver : PacketEvent::Drop,
                           passes ? std::string_view() : edge_, arrival.label, arrival.view});
        beforeEdge_.pop_front();
    }
}

}  // namespace rcpsim
