#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/traffic/Heading.h"
#include "rcp/traffic/SizeColumns.h"
#include "rcp/traffic/SizeTable.h"

namespace rcp {

/// A distribution as its file has it, before its unit is known.
struct WrittenSizes {
    const SizeRows& rows;
    const SizeColumns& columns;
    const SizeTable& table;
    bool isPercent;
};

/// By the group's sizeFileUnit, or else by the file's text, or else by its layout.
/// Throws InputError if none tells, and warns of a guess that is in doubt.
Unit sizeUnitOf(const WrittenSizes& sizes, const Parameters& group, const TextFile& file);

}  // namespace rcp
