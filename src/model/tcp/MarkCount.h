#pragma once

#include <inet/transportlayer/tcp_common/TcpHeader.h>

#include "rcp/base/Wire.h"

// The receiver's count of marked bytes, in the place that RFC 9768 §3.2.3 gives it: the second field of the
// option AccECN0. The first field is not used, and nothing is negotiated.
namespace rcpsim {

/// Adds nothing if the ACK has no count.
void appendMarkCount(inet::tcp::TcpHeader& header, const rcp::Ack& ack);
/// Or rcp::Ack::notCounted.
std::int32_t markCountOf(const inet::tcp::TcpHeader& header);

}  // namespace rcpsim
