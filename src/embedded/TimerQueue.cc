#include "embedded/TimerQueue.h"

#include <algorithm>

#include "embedded/Flow.h"

namespace embedded {

// With room in every slot, a run of a few flows allocates nothing once it has started.
TimerQueue::TimerQueue() {
    constexpr std::size_t firstRoom = 32;
    for (Wheel& wheel : wheels_) {
        for (std::vector<Timer>& slot : wheel.slots) {
            slot.reserve(firstRoom);
        }
    }
}

// Opens the earliest slot, unless that begins after `time`.
void TimerQueue::advanceTowards(rcp::Time time) {
    const auto timeOf = [](std::uint64_t digits) { return rcp::Time{static_cast<std::int64_t>(digits << finestBits)}; };
    const auto wheel =
        std::find_if(wheels_.begin(), wheels_.end(), [](const Wheel& each) { return each.occupied != 0; });
    if (wheel == wheels_.end()) {
        horizon_ = time;
        return;
    }
    const unsigned shift = static_cast<unsigned>(wheel - wheels_.begin()) * digitBits;
    const auto slot = static_cast<unsigned>(__builtin_ctzll(wheel->occupied));
    const std::uint64_t begin = ((base_ >> (shift + digitBits) << digitBits) | slot) << shift;
    if (timeOf(begin) >= time) {
        horizon_ = std::min(timeOf(begin), time + timeOf(slotCount));
        return;
    }
    std::vector<Timer>& timers = wheel->slots[slot];
    wheel->occupied &= wheel->occupied - 1;
    base_ = begin;
    horizon_ = timeOf(begin + 1);
    for (const Timer& timer : timers) {
        if (timer.time < horizon_ && timer.kind == Kind::FlowWake) {
            static_cast<Flow*>(timer.subject)->prefetchSender();
        }
        place(timer);
    }
    // A wide slot is not used again for long, and all of them together would hold many times the timers that there are.
    constexpr std::size_t mostKept = 1024;
    timers.capacity() > mostKept ? std::vector<Timer>().swap(timers) : timers.clear();
}

}  // namespace embedded
