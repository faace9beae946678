#pragma once

// What differs between the supported versions of INET. Only RcpConnection::recycle also asks, for its members.

#include <inet/common/INETDefs.h>

#if INET_VERSION < 0x0405 || INET_VERSION > 0x0406
#error "rcpsim supports INET 4.5 and 4.6"
#endif

#include <inet/networklayer/ipv4/Ipv4Header_m.h>
#if INET_VERSION < 0x0406
#include <inet/transportlayer/tcp_common/TcpCrcInsertionHook.h>
#else
#include <inet/transportlayer/tcp_common/TcpChecksumInsertionHook.h>
#endif

namespace rcpsim {

#if INET_VERSION < 0x0406

/// As the methods of a packet queue take it.
using QueueGate = omnetpp::cGate;
constexpr const char* checksumModeParameter = "crcMode";
constexpr auto insertTcpChecksum = &inet::tcp::TcpCrcInsertionHook::insertCrc;
inline void updateChecksum(inet::Ipv4Header& header) {
    header.updateCrc();
}

#else

using QueueGate = const omnetpp::cGate;
constexpr const char* checksumModeParameter = "checksumMode";
constexpr auto insertTcpChecksum = &inet::tcp::TcpChecksumInsertionHook::insertChecksum;
inline void updateChecksum(inet::Ipv4Header& header) {
    header.updateChecksum();
}

#endif

}  // namespace rcpsim
