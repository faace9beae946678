#pragma once

#include <vector>

#include "embedded/Flow.h"
#include "rcp/edge/EdgeScheme.h"
#include "rcp/network/GroupPaths.h"
#include "rcp/traffic/FlowGenerator.h"

namespace embedded {

/// What the flows of one group share.
struct Group {
    std::size_t index = 0;
    rcp::GroupPaths paths;
    rcp::SenderScheme scheme;
    rcp::FlowGenerator generator;
    rcp::Bytes packetLength = 0;
    rcp::Rate datagramRate;
    bool startsAtHosts = false;  ///< Those of a Testbed, where flows take turns.
    std::uint32_t example = 0;   ///< In Routes. It is every flow's, if all go alike.
    bool allGoAlike = false;
    std::uint64_t flowsStarted = 0;
    std::vector<Flow*> longLived{};  ///< The oldest first.
    std::unique_ptr<rcp::EdgeScheme> edge{};
    std::string edgeModule{};
    Flow edgeFlow{};  ///< What the edge's probes belong to.
};

}  // namespace embedded
