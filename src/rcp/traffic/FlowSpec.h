#pragma once

#include <limits>

#include "rcp/base/Units.h"

namespace rcp {

/// One flow that a group's traffic asks for.
struct FlowSpec {
    /// The size of a long-lived flow.
    static constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();

    Time start = never;
    std::int64_t size = 0;  ///< In packets.
    Time delay{};           ///< One way, on top of the path's.

    bool isLongLived() const { return size == endless; }
};

}  // namespace rcp
