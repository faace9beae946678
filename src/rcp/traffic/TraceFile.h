#pragma once

#include <istream>
#include <vector>

#include "rcp/traffic/Placement.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {

/// One row of a trace. It is small, since a trace may have many millions.
struct TracedFlow {
    Time start = never;
    std::int64_t size = 0;  ///< In packets.
    Time delay = never;     ///< One way, on top of the path's; `never` if the row gives no RTT.
    Ends ends{};
};

/// The flows that a group takes from a trace, by their starts. Hosts that a row leaves open are drawn.
/// Throws InputError with the file, the line and the cause.
std::vector<TracedFlow> readTrace(std::istream& input, const Parameters& group, const Placement& placement,
                                  const Warn& warn = {});
/// From the group's traceFile, if it has one.
std::vector<TracedFlow> readTraceFile(const Parameters& group, const Placement& placement, const Warn& warn = {});

}  // namespace rcp
