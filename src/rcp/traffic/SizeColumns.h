#pragma once

#include "rcp/traffic/SizeRows.h"

namespace rcp {

/// Which columns of a distribution hold the size and the probability.
struct SizeColumns {
    /// Headings decide. Without them the size comes first, and the probability last.
    /// Throws InputError if that leaves a doubt, and warns of a column that is ignored but looks meant.
    static SizeColumns of(const SizeRows& rows, const TextFile& file);

    std::size_t size = 0;
    std::size_t probability = 0;
    /// One for each field of a row, or more. A column without one has an empty one.
    std::vector<std::string> headings;
    long headingLine = 0;  ///< 0 if there is none.
    /// The published layout in packets has a column between the two.
    bool haveOneBetween = false;
};

}  // namespace rcp
