#pragma once

#include "rcp/traffic/Placement.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {

/// What a group's files are judged against.
struct RunOutline {
    Placement placement;
    Time warmup{};
    Time end = never;
};

/// Reads a group's traceFile and sizeFile, of those that it has, for what is wrong or doubtful in them.
void checkInputFiles(const Parameters& group, const RunOutline& run, const Warn& warn);

}  // namespace rcp
