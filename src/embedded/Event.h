#pragma once

#include "rcp/base/Units.h"

namespace embedded {

struct Flow;

/// Something that is to happen. Of those at one time, the lowest `order` goes first.
struct Event {
    enum class Kind : std::uint8_t {
        Transit,  ///< A packet arrives that has another link to cross,
        Request,  ///< or is for its flow's receiver,
        Answer,   ///< or for its sender.
        FlowWake,
        DelayedAck,
        DelayedPacket,
        HostTurn,
        LinkTick,
        LinkChance,
        EdgeTick,
        FlowStart,
        GroupStop,
        Change,
        Sample
    };

    /// Arrivals come before all timers, link by link. A link with a trace can bring several at once.
    static constexpr std::uint64_t orderOfArrival(std::size_t link, std::size_t position = 0) {
        constexpr unsigned positionBits = 32;
        return (std::uint64_t{link} << positionBits | position) << kindBits;
    }

    /// Timers go in the order that they were set, as in OMNeT++. But a change comes first, whenever it was made
    /// known, and a sample shows the state after all else.
    static constexpr std::uint64_t orderOfTimer(std::uint64_t number, Kind kind) {
        const std::uint64_t rank = kind == Kind::Change ? 1 : (kind == Kind::Sample ? 3 : 2);
        return rank << 62U | number << kindBits | static_cast<std::uint64_t>(kind);
    }

    Kind kind() const { return static_cast<Kind>(order % (1U << kindBits)); }

    static constexpr unsigned kindBits = 4;

    rcp::Time time{};
    std::uint64_t order = 0;
    void* subject = nullptr;  ///< The packet, link, group or change.
    Flow* flow = nullptr;     ///< If it is for one of a flow's ends.
};

/// It comes after all others.
inline constexpr Event blankEvent{rcp::never, ~std::uint64_t{0}};

}  // namespace embedded
