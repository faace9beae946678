#pragma once

#include <array>

#include "rcp/base/Range.h"
#include "rcp/base/Units.h"

// What travels between hosts, and how long it is.
namespace rcp {

/// The congestion header that a protocol puts between IP and TCP.
enum class HeaderKind : std::uint8_t { None, Rcp };

/// The fields of Dukkipati §6.1.1. Zero means "not known" in each.
struct Header {
    Rate rate;         ///< The lowest rate that a router has offered so far on this packet's way.
    Rate reverseRate;  ///< The echo of the rate that last arrived from the other host.
    Time rtt{};        ///< The sender's estimate, for the routers to average.

    // These share the byte that the thesis leaves unused.
    static constexpr std::size_t trafficClasses = 4;
    std::uint32_t age = 0;          ///< The packets that the flow has sent so far (§3.6).
    std::uint8_t trafficClass = 0;  ///< For differential sharing (§3.6).
    bool fellBack = false;          ///< The sender now acts as TCP, and keeps the header only to echo.
};

/// A TCP acknowledgement with its SACK blocks (RFC 2018).
struct Ack {
    /// Three is what a TCP header has room for beside timestamps.
    static constexpr int maxBlocks = 3;

    Sequence next = 0;  ///< Everything before this has arrived.
    std::array<Range, maxBlocks> blocks{};
    int blockCount = 0;
    /// It came alone, and acknowledges nothing new. This matters only from a host without SACK.
    bool isDuplicate = false;
};

namespace wire {

constexpr Bytes pppFraming = 7;
constexpr Bytes ipHeader = 20;
constexpr Bytes tcpHeader = 20;
constexpr Bytes udpHeader = 8;
constexpr Bytes rcpHeader = 12;
/// Segment size, window scale and SACK-permitted, each padded to four bytes.
constexpr Bytes synOptions = 12;

constexpr Bytes headerLength(HeaderKind kind) {
    return kind == HeaderKind::Rcp ? rcpHeader : 0;
}

/// A TCP segment with no options and no data, on a PPP link.
constexpr Bytes emptySegment(HeaderKind kind) {
    return pppFraming + ipHeader + headerLength(kind) + tcpHeader;
}

constexpr Bytes sackOption(int blockCount) {
    return blockCount == 0 ? 0 : 4 + 8 * Bytes{blockCount};
}

}  // namespace wire
}  // namespace rcp
