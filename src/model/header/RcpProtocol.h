#pragma once

#include <inet/common/Protocol.h>

#include "model/header/RcpHeader_m.h"
#include "rcp/base/Wire.h"

namespace rcpsim {

/// RCP has no IP protocol number of its own. This one is unassigned, and INET uses those above it.
constexpr int rcpProtocolNumber = 248;

/// Valid for the present network only: INET deletes it along with its other per-run tables.
const inet::Protocol& rcpProtocol();

rcp::Header fieldsOf(const RcpHeader& chunk);
void setFields(RcpHeader& chunk, const rcp::Header& fields);

}  // namespace rcpsim
