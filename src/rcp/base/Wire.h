#pragma once

#include <array>

#include "rcp/base/Range.h"
#include "rcp/base/Units.h"

// What travels between hosts, and how long it is.
namespace rcp {

/// The ECN field of IP (RFC 3168 §5).
enum class Ecn : std::uint8_t { NotCapable, Capable, Marked };

/// A TCP acknowledgement with its SACK blocks (RFC 2018).
struct Ack {
    /// Three is what a TCP header has room for beside timestamps.
    static constexpr int maxBlocks = 3;
    /// The count of marked bytes goes round at this, as in AccECN's option (RFC 9768 §3.2.3).
    static constexpr std::int32_t markedBytesPeriod = 1 << 24;
    static constexpr std::int32_t notCounted = -1;

    Sequence next = 0;  ///< Everything before this has arrived.
    std::int16_t blockCount = 0;
    /// It came alone, and acknowledges nothing new. This matters only from a host without SACK.
    bool isDuplicate = false;
    bool echoesMark = false;                ///< ECE
    std::int32_t markedBytes = notCounted;  ///< All that have arrived with a mark, at their length on the wire.
    std::array<Range, maxBlocks> blocks{};
};

/// What the two ends of a connection have agreed on in the handshake.
struct TcpOptions {
    bool sack = true;
    bool ecn = false;
    /// With `ecn`: the receiver counts marked bytes, and every ACK carries the count.
    bool countsMarks = false;
};

namespace wire {

constexpr Bytes pppFraming = 7;
constexpr Bytes ipHeader = 20;
constexpr Bytes tcpHeader = 20;
/// All that a TCP segment has around its data, without options or a congestion header.
constexpr Bytes plainHeaders = pppFraming + ipHeader + tcpHeader;
constexpr Bytes udpHeader = 8;
constexpr Bytes longestIpPacket = 65535;
/// AccECN's option, as far as the count of marked bytes.
constexpr Bytes markCountOption = 8;
/// The DSCP of RFC 3246.
constexpr int expeditedForwarding = 46;

/// Segment size, window scale and perhaps SACK-permitted, each padded to four bytes.
constexpr Bytes synOptions(TcpOptions options) {
    return options.sack ? 12 : 8;
}

constexpr Bytes sackOption(int blockCount) {
    return blockCount == 0 ? 0 : 4 + 8 * Bytes{blockCount};
}

constexpr Bytes ackOptions(const Ack& ack) {
    return sackOption(ack.blockCount) + (ack.markedBytes == Ack::notCounted ? 0 : markCountOption);
}

}  // namespace wire
}  // namespace rcp
