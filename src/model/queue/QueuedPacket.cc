#include "model/queue/QueuedPacket.h"

#include <inet/common/ProtocolTag_m.h>
#include <inet/common/packet/chunk/BytesChunk.h>
#include <inet/networklayer/ipv4/Ipv4Header_m.h>
#include <inet/transportlayer/contract/TransportHeaderBase_m.h>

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

/// With all that the link adds after the queue.
rcp::Bytes wireLength(const Packet& packet) {
    const rcp::Bytes length = packet.getByteLength();
    return isEthernet(packet) ? std::max(length, shortestEthernetFrame) + ethernetPreambleAndGap
                              : length + rcp::wire::pppFraming;
}

/// The two ports, which come first in TCP's and UDP's headers alike.
std::uint32_t portsAt(const Packet& packet, b offset) {
    const auto chunk = packet.peekDataAt(offset);
    if (const auto header = dynamicPtrCast<const TransportHeaderBase>(chunk)) {
        return header->getSourcePort() << 16U | header->getDestinationPort();
    }
    const auto raw = dynamicPtrCast<const BytesChunk>(chunk);
    return raw != nullptr && raw->getChunkLength() >= B(4) ? MemoryInputStream(raw->getBytes()).readUint32Be() : 0;
}

std::uint64_t flowOf(const Ipv4Header& ip, const Packet& packet, b transportOffset) {
    // A large odd factor spreads the addresses over all bits, so that flows hardly ever share a number.
    constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
    const int protocol = ip.getProtocolId();
    const bool hasPorts = (protocol == IP_PROT_TCP || protocol == IP_PROT_UDP || protocol == rcpProtocolNumber) &&
                          ip.getFragmentOffset() == 0 && transportOffset < packet.getDataLength();
    const std::uint64_t addresses = std::uint64_t{ip.getSrcAddress().getInt()} << 32U | ip.getDestAddress().getInt();
    const std::uint64_t ports = hasPorts ? portsAt(packet, transportOffset) : 0;
    return (addresses * spread) ^ (ports << 8U | static_cast<std::uint64_t>(protocol));
}

}  // namespace

// Walking the chunks steps over Ethernet and VLAN headers without needing INET's Ethernet feature.
QueuedPacket QueuedPacket::of(const Packet& packet, bool withFlow) {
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
                offset += B(rcp::wire::rcpHeader);
            }
            result.view.flow = withFlow ? flowOf(*ip, packet, offset) : 0;
            break;
        }
    }
    return result;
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
