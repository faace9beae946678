#pragma once

#include <array>

#include "embedded/Event.h"
#include "embedded/LateEvents.h"
#include "embedded/Pool.h"

namespace embedded {

/// The events to come: all timers, and the arrivals at hosts that a round has found. Nothing is ever cancelled:
/// whoever handles a timer checks that it still matters.
///
/// Only the events before a horizon are sorted. The others wait in wheels of ever wider slots, by the highest digit in
/// which their time differs from the horizon. So their number costs nothing.
class Agenda {
public:
    Agenda() { startOver(); }

    /// Nothing may be set before an event that was taken.
    void set(rcp::Time time, Event::Kind kind, void* subject = nullptr, Flow* flow = nullptr) {
        const std::uint64_t order = Event::orderOfTimer(timersSet_++, kind);
        if (time < horizon_) {
            late_.add({time, order, subject, flow});
        } else if (time < rcp::never) {
            placeFor(time) = {time, order, subject, flow};
        }
    }

    /// A flow's timers that are set from now on have at least this order.
    std::uint64_t nextOrder() const { return Event::orderOfTimer(timersSet_, Event::Kind::FlowWake); }

    /// Sorts these arrivals in, with all timers before `end`, so that `upcoming` sees them. It empties `arrivals`.
    void openUntil(rcp::Time end, Buffer<Event>& arrivals);

    /// The first event, if it comes before that one. Otherwise null. It lasts until the next call.
    const Event* takeBefore(const Event& limit) {
        for (;; advanceTowards(limit.time)) {
            if (isBefore(late_.first(), *next_)) {
                return isBefore(late_.first(), limit) ? takeLate() : nullptr;
            }
            if (isBefore(*next_, limit)) {
                return next_++;
            }
            if (next_ != last_ || horizon_ >= limit.time) {
                return nullptr;
            }
        }
    }

    /// Whether the event that was taken had not been among those `upcoming`.
    bool wasLate(const Event* taken) const { return taken == &taken_; }

    static constexpr std::size_t furthestAhead = 16;
    /// One that is at least so many events away, or else a blank.
    const Event& upcoming(std::size_t ahead) const { return next_[ahead]; }

private:
    static constexpr unsigned digitBits = 6;
    static constexpr unsigned slotCount = 1U << digitBits;
    static constexpr unsigned wheelCount = 11;

    /// A slot is a list of these, so that it neither copies its timers as it grows nor keeps room when it is empty.
    struct Block {
        static constexpr std::size_t bytesInUse = rcp::cacheLine;

        Block* next = nullptr;
        std::size_t size = 0;
        std::array<Event, 31> timers;
    };

    struct Wheel {
        std::uint64_t occupied = 0;
        std::array<Block*, slotCount> slots{};
    };

    /// The earliest that is occupied.
    struct Slot {
        Wheel* wheel = nullptr;
        rcp::Time begin = rcp::never;
        rcp::Time end = rcp::never;
    };

    Event& placeFor(rcp::Time time) {
        const auto digits = static_cast<std::uint64_t>(time.count());
        const unsigned level = static_cast<unsigned>(63 - __builtin_clzll((digits ^ base_) | 1U)) / digitBits;
        const auto slot = static_cast<unsigned>(digits >> (level * digitBits)) % slotCount;
        wheels_[level].occupied |= std::uint64_t{1} << slot;
        Block*& block = wheels_[level].slots[slot];
        if (block == nullptr || block->size == block->timers.size()) {
            block = blockBefore(block);
        }
        return block->timers[block->size++];
    }

    const Event* takeLate() {
        const Event& first = late_.first();
        taken_ = {first.time, first.order, first.subject, first.flow};
        late_.pop();
        return &taken_;
    }

    Block* blockBefore(Block* next);
    Slot firstSlot();
    void collect(rcp::Time end);
    void startOver();
    void advanceTowards(rcp::Time time);

    Buffer<Event> sorted_;  // What was due before the horizon when that was last moved.
    const Event* next_ = nullptr;
    const Event* last_ = nullptr;  // Blanks follow.
    LateEvents late_;              // What has been set for then since.
    Event taken_;
    Buffer<Event> collected_;
    rcp::Time horizon_{};
    std::uint64_t base_ = 0;  // The time that the wheels' digits are compared with. It is not beyond the horizon.
    std::uint64_t timersSet_ = 0;
    TimeSorter<Event> sorter_;
    Pool<Block> blocks_;
    std::array<Wheel, wheelCount> wheels_;
};

}  // namespace embedded
