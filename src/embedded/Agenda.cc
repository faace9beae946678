#include "embedded/Agenda.h"

#include <algorithm>
#include <utility>

namespace embedded {

void Agenda::openUntil(rcp::Time end, Buffer<Event>& arrivals) {
    sorter_.sort(arrivals);
    collected_.addAll(next_, last_);
    collect(end);
    sorted_.swap(arrivals);
    arrivals.clear();
    // A few timers are not worth a pass over all the arrivals.
    if (constexpr std::size_t fewer = 32; collected_.size() * fewer < sorted_.size()) {
        std::for_each(collected_.begin(), collected_.end(), [&](const Event& timer) { late_.add(timer); });
    } else {
        const std::size_t count = sorted_.size();
        sorted_.addAll(collected_.begin(), collected_.end());
        sorter_.merge(sorted_, sorted_.begin() + count);
    }
    startOver();
}

void Agenda::startOver() {
    const std::size_t count = sorted_.size();
    for (std::size_t blank = 0; blank <= furthestAhead; ++blank) {
        sorted_.add(blankEvent);
    }
    next_ = sorted_.begin();
    last_ = next_ + count;
    collected_.clear();
}

[[gnu::noinline]] Agenda::Block* Agenda::blockBefore(Block* next) {
    Block* block = blocks_.take();
    block->next = next;
    block->size = 0;
    return block;
}

Agenda::Slot Agenda::firstSlot() {
    for (unsigned level = 0; level < wheelCount; ++level) {
        if (Wheel& wheel = wheels_[level]; wheel.occupied != 0) {
            const unsigned shift = level * digitBits;
            const auto digit = static_cast<unsigned>(__builtin_ctzll(wheel.occupied));
            const auto digits = static_cast<std::int64_t>((base_ >> shift >> digitBits << digitBits) | digit);
            return {&wheel, rcp::Time{digits << shift}, rcp::Time{(digits + 1) << shift}};
        }
    }
    return {};
}

// Moves the horizon to `end`, and the timers before that to `collected_`.
void Agenda::collect(rcp::Time end) {
    for (Slot slot = firstSlot(); slot.begin < end; slot = firstSlot()) {
        Wheel& wheel = *slot.wheel;
        Block* block = std::exchange(wheel.slots[static_cast<unsigned>(__builtin_ctzll(wheel.occupied))], nullptr);
        wheel.occupied &= wheel.occupied - 1;
        // The timers of a slot that lies across `end` go to finer ones.
        base_ = slot.end > end ? static_cast<std::uint64_t>(end.count()) : base_;
        for (; block != nullptr; blocks_.give(std::exchange(block, block->next))) {
            rcp::prefetch(block->next, sizeof(Block));
            std::for_each_n(block->timers.begin(), block->size, [&](const Event& timer) {
                if (timer.time < end) {
                    collected_.add(timer);
                } else {
                    placeFor(timer.time) = timer;
                }
            });
        }
    }
    horizon_ = std::max(horizon_, end);
    sorter_.sort(collected_);
}

// A horizon far ahead would leave all that is set until then to the heap.
[[gnu::noinline]] void Agenda::advanceTowards(rcp::Time time) {
    constexpr rcp::Time step = std::chrono::microseconds(8);
    const rcp::Time begin = firstSlot().begin;
    if (begin >= time) {
        horizon_ = std::min(begin, time + slotCount * step);
        return;
    }
    collect(begin + step);
    sorted_.swap(collected_);
    startOver();
}

}  // namespace embedded
