#pragma once

#include <istream>
#include <string>
#include <vector>

#include "rcp/traffic/FlowSpec.h"

namespace rcp {

/// Reads flows from a table with the columns start_s and size_packets, in the order of its rows.
/// Throws InputError with the name, the line and the cause.
std::vector<FlowSpec> readTrace(std::istream& input, const std::string& name);
std::vector<FlowSpec> readTraceFile(const std::string& path);

}  // namespace rcp
