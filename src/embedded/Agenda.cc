#include "embedded/Agenda.h"

#include <algorithm>

namespace embedded {

// With room in every slot, a run of a few flows allocates nothing once it has started.
Agenda::Agenda() {
    constexpr std::size_t firstRoom = 32;
    for (Wheel& wheel : wheels_) {
        for (Buffer<Event>& slot : wheel.slots) {
            slot.reserve(firstRoom);
        }
    }
    startOver();
}

void Agenda::openUntil(rcp::Time end, Buffer<Event>& arrivals) {
    sorter_.sort(arrivals);
    collected_.addAll(next_, last_);
    collect(end);
    sorted_.swap(arrivals);
    arrivals.clear();
    const std::size_t count = sorted_.size();
    sorted_.addAll(collected_.begin(), collected_.end());
    sorter_.merge(sorted_, sorted_.begin() + count);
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
        Buffer<Event>& timers = slot.wheel->slots[static_cast<unsigned>(__builtin_ctzll(slot.wheel->occupied))];
        slot.wheel->occupied &= slot.wheel->occupied - 1;
        if (slot.end <= end) {
            collected_.addAll(timers.begin(), timers.end());
        } else {
            base_ = static_cast<std::uint64_t>(end.count());
            for (const Event& timer : timers) {
                (timer.time < end ? collected_ : slotFor(timer.time)).add(timer);
            }
        }
        // A wide slot is not used again for long, and all of them together would hold many times the timers there are.
        constexpr std::size_t mostKept = 1024;
        timers.capacity() > mostKept ? Buffer<Event>().swap(timers) : timers.clear();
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
