#pragma once

#include <vector>

#include "embedded/Flow.h"
#include "rcp/edge/EdgeScheme.h"
#include "rcp/traffic/FlowGenerator.h"

namespace embedded {

/// What the flows of one group share.
struct Group {
    std::size_t index = 0;
    rcp::SenderScheme scheme;
    rcp::FlowGenerator generator;
    rcp::Bytes packetLength = 0;
    rcp::Rate datagramRate;
    std::uint64_t flowsStarted = 0;
    std::vector<Flow*> longLived{};  ///< The oldest first.
    std::unique_ptr<rcp::EdgeScheme> edge{};
    Flow edgeFlow{};  ///< What the edge's probes belong to.
};

}  // namespace embedded
