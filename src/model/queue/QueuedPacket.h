#pragma once

#include <inet/common/packet/Packet.h>
#include <inet/networklayer/ipv4/Ipv4Header_m.h>

#include "rcp/router/RouterScheme.h"

namespace rcpsim {

/// A packet in a PPP or Ethernet interface's queue, as a router scheme sees it.
struct QueuedPacket {
    /// The flow takes longer to find than the rest, so that is left out unless asked for.
    static QueuedPacket of(const inet::Packet& packet, bool withFlow);

    /// Writes `view.ecn` into the packet that this was read from, if it has changed.
    void writeEcn(inet::Packet& packet) const;
    /// Likewise `view.header`, which may have grown. A packet must not grow while INET's queue counts its length.
    void writeHeader(inet::Packet& packet) const;

    rcp::PacketView view;
    // As it was read.
    rcp::Ecn ecn = rcp::Ecn::NotCapable;
    inet::b ipOffset = inet::b(0);
    inet::b headerOffset = inet::b(0);
    inet::B headerLength = inet::B(0);
};

struct Ports {
    int source = 0;
    int destination = 0;
};

/// Of a packet that begins with this header. They are 0 if it has none.
Ports portsOf(const inet::Packet& packet, const inet::Ipv4Header& ip);

}  // namespace rcpsim
