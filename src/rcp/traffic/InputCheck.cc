#include "rcp/traffic/InputCheck.h"

#include "rcp/base/TimeText.h"
#include "rcp/traffic/SizeFile.h"
#include "rcp/traffic/TraceFile.h"

namespace rcp {
namespace {

/// Empty if some flow counts in the results.
std::string whyNoneCounts(const std::vector<TracedFlow>& flows, const RunOutline& run) {
    const auto next = std::partition_point(flows.begin(), flows.end(),
                                           [&](const TracedFlow& flow) { return flow.start < run.warmup; });
    if (next == flows.end()) {
        return "its last flow starts at " + toText(flows.back().start) + " s, within the warmup-period of " +
               toText(run.warmup) + " s, so none of its flows counts in the completion times";
    }
    if (next->start < run.end) {
        return "";
    }
    return std::string("its first flow ") + (next == flows.begin() ? "" : "after the warmup-period ") + "starts at " +
           toText(next->start) + " s, but sim-time-limit ends the run at " + toText(run.end) +
           " s. Starts count from the beginning of the run";
}

}  // namespace

void checkInputFiles(const Parameters& group, const RunOutline& run, const Warn& warn) {
    const auto names = [&](const char* parameter) { return group.has(parameter) && !group.text(parameter).empty(); };
    if (names("sizeFile")) {
        readSizeFile(group, warn);
    }
    if (names("traceFile")) {
        if (const std::string cause = whyNoneCounts(readTraceFile(group, run.placement, warn), run); !cause.empty()) {
            warn(group.text("traceFile") + ": " + cause);
        }
    }
}

}  // namespace rcp
