#pragma once

#include <inet/common/packet/Packet.h>

namespace rcpsim {

/// What the picture tells of a packet on a link.
struct PacketLabel {
    static PacketLabel of(const inet::Packet& packet);

    std::uint32_t source = 0;
    std::uint32_t destination = 0;
    bool hasData = false;
    /// Such as "SYN 2 Mbit/s", "2 Mbit/s" on data, or "echo 2 Mbit/s" on an ACK.
    std::string text;
};

}  // namespace rcpsim
