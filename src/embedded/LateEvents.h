#pragma once

#include <queue>
#include <vector>

#include "embedded/Event.h"
#include "embedded/TimeSorter.h"
#include "rcp/base/Ring.h"

namespace embedded {

/// A priority queue for timers that are due soon after they are set.
///
/// Flows that pace at about one rate set theirs nearly in order. Those find their place at the end of a ring, which
/// is quicker than a heap and easier to predict. The heap takes the rest.
class LateEvents {
public:
    LateEvents() = default;
    LateEvents(const LateEvents&) = delete;
    LateEvents& operator=(const LateEvents&) = delete;

    /// A blank if there is none.
    const Event& first() const { return *first_; }

    void add(const Event event) {
        constexpr std::size_t furthestBack = 12;
        std::size_t place = ring_.size();
        if (place > furthestBack && isBefore(event, ring_[place - furthestBack])) {
            addToHeap(event.time, event.order, event.subject, event.flow);
        } else {
            ring_.extend();
            for (; place > 0 && isBefore(event, ring_[place - 1]); --place) {
                ring_[place] = ring_[place - 1];
            }
            ring_[place] = event;
        }
        findFirst();
    }

    void pop() {
        heap_.empty() || first_ != &heap_.top() ? ring_.pop() : popHeap();
        findFirst();
    }

private:
    struct Later {
        bool operator()(const Event& a, const Event& b) const { return isBefore(b, a); }
    };

    [[gnu::noinline]] void addToHeap(rcp::Time time, std::uint64_t order, void* subject, Flow* flow) {
        heap_.push({time, order, subject, flow});
    }
    [[gnu::noinline]] void popHeap() { heap_.pop(); }

    void findFirst() {
        first_ = ring_.empty() ? &blankEvent : &ring_.front();
        if (!heap_.empty() && isBefore(heap_.top(), *first_)) {
            first_ = &heap_.top();
        }
    }

    const Event* first_ = &blankEvent;
    rcp::Ring<Event> ring_;
    std::priority_queue<Event, std::vector<Event>, Later> heap_;
};

}  // namespace embedded
