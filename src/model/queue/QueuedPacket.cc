#include "model/queue/QueuedPacket.h"

#include <inet/common/ProtocolTag_m.h>
#include <inet/networklayer/ipv4/Ipv4Header_m.h>

#include "model/header/RcpProtocol.h"

namespace rcpsim {

using namespace inet;

namespace {

constexpr rcp::Bytes shortestEthernetFrame = 64;
constexpr rcp::Bytes ethernetPreambleAndGap = 20;

bool isEthernet(const Packet& packet) {
    const auto tag = packet.findTag<PacketProtocolTag>();
    return tag != nullptr && tag->getProtocol() == &Protocol::ethernetMac;
}

}  // namespace

// Walking the chunks steps over Ethernet and VLAN headers without needing INET's Ethernet feature.
QueuedPacket QueuedPacket::of(const Packet& packet) {
    QueuedPacket result;
    result.view.length = wireLength(packet);
    for (b offset = b(0); offset < packet.getDataLength();) {
        const auto chunk = packet.peekDataAt(offset);
        offset += chunk->getChunkLength();
        if (const auto ip = dynamicPtrCast<const Ipv4Header>(chunk)) {
            if (static_cast<int>(ip->getProtocolId()) == rcpProtocolNumber && ip->getFragmentOffset() == 0) {
                result.view.headerKind = rcp::HeaderKind::Rcp;
                result.view.header = fieldsOf(*packet.peekDataAt<RcpHeader>(offset, B(rcp::wire::rcpHeader)));
                result.headerOffset = offset;
            }
            break;
        }
    }
    return result;
}

rcp::Bytes QueuedPacket::wireLength(const Packet& packet) {
    const rcp::Bytes length = packet.getByteLength();
    return isEthernet(packet) ? std::max(length, shortestEthernetFrame) + ethernetPreambleAndGap
                              : length + rcp::wire::pppFraming;
}

// Packet::updateDataAt would lose the change if the packet came as raw bytes.
void QueuedPacket::writeHeader(Packet& packet) const {
    const B length(rcp::wire::rcpHeader);
    const auto chunk = staticPtrCast<RcpHeader>(packet.peekDataAt<RcpHeader>(headerOffset, length)->dupShared());
    setFields(*chunk, view.header);
    chunk->markImmutable();
    packet.replaceDataAt(chunk, headerOffset, length);
}

}  // namespace rcpsim
