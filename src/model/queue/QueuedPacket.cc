#include "model/queue/QueuedPacket.h"

#include <inet/common/ProtocolTag_m.h>
#include <inet/common/packet/chunk/BytesChunk.h>
#include <inet/transportlayer/tcp_common/TcpHeader.h>

#include "model/header/Codepoints.h"
#include "model/header/Protocols.h"
#include "model/support/InetVersion.h"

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

template <typename Change>
void changeIpHeader(Packet& packet, b offset, const Change& change) {
    const auto ip = staticPtrCast<Ipv4Header>(packet.peekDataAt<Ipv4Header>(offset)->dupShared());
    change(*ip);
    updateChecksum(*ip);
    ip->markImmutable();
    packet.replaceDataAt(ip, offset, ip->getChunkLength());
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

std::uint32_t anyPortsAt(const Ipv4Header& ip, const Packet& packet, b transportOffset) {
    const int protocol = ip.getProtocolId();
    const bool hasPorts = (protocol == IP_PROT_TCP || protocol == IP_PROT_UDP || announcesHeader(protocol)) &&
                          ip.getFragmentOffset() == 0 && transportOffset < packet.getDataLength();
    return hasPorts ? portsAt(packet, transportOffset) : 0;
}

// A SYN has options and no data, which spares most packets the closer look.
bool isSynAt(const Packet& packet, b offset) {
    const b length = packet.getDataLength() - offset;
    if (length <= tcp::TCP_MIN_HEADER_LENGTH || length > tcp::TCP_MAX_HEADER_LENGTH) {
        return false;
    }
    const auto segment = packet.peekDataAt<tcp::TcpHeader>(offset, b(-1), Chunk::PF_ALLOW_ALL);
    return segment != nullptr && segment->getSynBit() && !segment->getAckBit();
}

std::uint64_t flowOf(const Ipv4Header& ip, const Packet& packet, b transportOffset) {
    // A large odd factor spreads the addresses over all bits, so that flows hardly ever share a number.
    constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
    const std::uint64_t addresses = std::uint64_t{ip.getSrcAddress().getInt()} << 32U | ip.getDestAddress().getInt();
    const std::uint64_t ports = anyPortsAt(ip, packet, transportOffset);
    return (addresses * spread) ^ (ports << 8U | static_cast<std::uint64_t>(ip.getProtocolId()));
}

}  // namespace

Ports portsOf(const Packet& packet, const Ipv4Header& ip) {
    b offset = ip.getChunkLength();
    if (announcesHeader(ip.getProtocolId()) && ip.getFragmentOffset() == 0) {
        offset += B(rcp::wire::lengthOf(peekHeader(packet, offset, ip.getProtocolId())));
    }
    const std::uint32_t both = anyPortsAt(ip, packet, offset);
    return {static_cast<int>(both >> 16U), static_cast<int>(both & 0xFFFFU)};
}

// Walking the chunks steps over Ethernet and VLAN headers without needing INET's Ethernet feature.
QueuedPacket QueuedPacket::of(const Packet& packet, bool withFlow) {
    QueuedPacket result;
    result.view.length = wireLength(packet);
    for (b offset = b(0); offset < packet.getDataLength();) {
        const auto chunk = packet.peekDataAt(offset);
        offset += chunk->getChunkLength();
        if (const auto ip = dynamicPtrCast<const Ipv4Header>(chunk)) {
            result.ipOffset = offset - ip->getChunkLength();
            result.ecn = result.view.ecn = ecnOf(ip->getEcn());
            result.view.usesEct1 = ip->getEcn() == IP_ECN_ECT_1;
            result.view.isExpedited = ip->getDscp() == rcp::wire::expeditedForwarding;
            if (announcesHeader(ip->getProtocolId()) && ip->getFragmentOffset() == 0) {
                result.view.header = peekHeader(packet, offset, ip->getProtocolId());
                result.headerOffset = offset;
                result.headerLength = B(rcp::wire::lengthOf(result.view.header));
                offset += result.headerLength;
                result.view.opensFlow = isSynAt(packet, offset);
            }
            result.view.flow = withFlow ? flowOf(*ip, packet, offset) : 0;
            break;
        }
    }
    return result;
}

void QueuedPacket::writeEcn(Packet& packet) const {
    if (view.ecn != ecn) {
        changeIpHeader(packet, ipOffset, [this](Ipv4Header& ip) { ip.setEcn(codepointOf(view.ecn, view.usesEct1)); });
    }
}

// Packet::updateDataAt would lose the change if the packet came as raw bytes.
void QueuedPacket::writeHeader(Packet& packet) const {
    const auto chunk = chunkOf(view.header);
    chunk->markImmutable();
    const B growth = B(chunk->getChunkLength()) - headerLength;
    if (growth == B(0)) {
        packet.replaceDataAt(chunk, headerOffset, headerLength);
        return;
    }
    changeIpHeader(packet, ipOffset,
                   [&](Ipv4Header& ip) { ip.setTotalLengthField(ip.getTotalLengthField() + growth); });
    packet.trim();
    const auto front = packet.peekAtFront(headerOffset);
    packet.eraseAtFront(headerOffset + headerLength);
    packet.insertAtFront(chunk);
    packet.insertAtFront(front);
}

}  // namespace rcpsim
