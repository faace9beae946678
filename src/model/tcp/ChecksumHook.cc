#include "model/tcp/ChecksumHook.h"

#include <inet/linklayer/common/InterfaceTag_m.h>
#include <inet/networklayer/ipv4/Ipv4Header_m.h>

#include "model/header/Protocols.h"
#include "model/support/InetVersion.h"

namespace rcpsim {

using namespace inet;

ChecksumHook::Result ChecksumHook::datagramPostRoutingHook(Packet* packet) {
    const bool isForwarded = packet->findTag<InterfaceInd>() != nullptr;
    if (isForwarded || !announcesHeader(packet->peekAtFront<Ipv4Header>()->getProtocolId())) {
        return ACCEPT;
    }
    const auto ip = packet->removeAtFront<Ipv4Header>();
    const auto shim = packet->removeAtFront(B(rcp::wire::lengthOf(peekHeader(*packet, b(0), ip->getProtocolId()))));
    const auto segment = packet->removeAtFront<tcp::TcpHeader>();
    insertTcpChecksum(&Protocol::ipv4, ip->getSrcAddress(), ip->getDestAddress(), segment, packet);
    packet->insertAtFront(segment);
    packet->insertAtFront(shim);
    packet->insertAtFront(ip);
    return ACCEPT;
}

}  // namespace rcpsim
