#pragma once

#include <istream>

#include "rcp/base/Parameters.h"
#include "rcp/traffic/SizeTable.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {

/// Reads a distribution in any of the layouts of docs/how-to/traffic.md, by a group's sizeFileUnit and
/// sizeFileInterpolation. Throws InputError with the file, the line and the cause.
SizeTable readSizes(std::istream& input, const Parameters& group, const Warn& warn = {});
/// From the group's sizeFile.
SizeTable readSizeFile(const Parameters& group, const Warn& warn = {});

}  // namespace rcp
