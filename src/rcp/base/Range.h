#pragma once

#include <cstdint>

namespace rcp {

/// A position in a flow, counted from 0. It does not wrap.
using Sequence = std::int64_t;

/// From `begin` up to, but without, `end`.
struct Range {
    Sequence begin = 0;
    Sequence end = 0;

    constexpr Sequence size() const { return end - begin; }
    constexpr bool contains(Sequence position) const { return begin <= position && position < end; }
};

}  // namespace rcp
