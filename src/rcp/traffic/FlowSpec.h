#pragma once

#include <functional>
#include <limits>

#include "rcp/base/Ends.h"
#include "rcp/base/Random.h"
#include "rcp/base/Units.h"

namespace rcp {

/// One flow that a group's traffic asks for.
struct FlowSpec {
    /// The size of a long-lived flow.
    static constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();
    /// Of any other flow. No run can carry this many packets, and it is exact as a double.
    static constexpr double largestSize = 1e15;

    /// What its completion sets off.
    enum class Sequel : std::uint8_t { None, Replacement, WebRequest, Burst };

    Time start = never;
    std::int64_t size = 0;  ///< In packets.
    Time delay{};           ///< One way, on top of the path's.
    Sequel sequel = Sequel::None;
    std::uint32_t session = 0;  ///< The number of its web session, or of its burst.
    Ends ends{};

    bool isLongLived() const { return size == endless; }
};

/// Draws a flow's own delay from the stream that it is given. The engines take different numbers of draws
/// for a constant, so that stream must serve nothing else.
using DelayDraw = std::function<Time(Random&)>;

}  // namespace rcp
