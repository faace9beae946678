#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "embedded/Buffer.h"

namespace embedded {

/// Goes by `time`, which is never negative, and then by `order`. As one number they need no branch.
template <typename A, typename B>
bool isBefore(const A& a, const B& b) {
    const auto key = [](const auto& event) {
        return static_cast<__uint128_t>(event.time.count()) << 64U | event.order;
    };
    return key(a) < key(b);
}

/// Sorts the events of a round by `isBefore`. Those that tie stay as they were.
///
/// They come in a few sorted runs, or else are spread over the round's time. Either way there is little to compare,
/// while std::stable_sort would mispredict a branch for each event and each halving.
template <typename Event>
class TimeSorter {
public:
    void sort(Buffer<Event>& events) {
        if (events.size() > few) {
            sortMany(events);
        } else {
            insertEach(events);
        }
    }

    /// The events before `middle` are sorted, and so are the others.
    void merge(Buffer<Event>& events, const Event* middle) {
        if (middle != events.begin() && middle != events.end()) {
            spare_.resize(events.size());
            mergeTwo(events.begin(), middle, events.end(), spare_.begin());
            events.swap(spare_);
        }
    }

private:
    static constexpr std::size_t few = 16;
    static constexpr std::size_t mostRuns = 4;
    static constexpr auto before = [](const Event& a, const Event& b) { return isBefore(a, b); };

    static void insertEach(Buffer<Event>& events) {
        Event* const first = events.begin();
        for (Event* next = events.empty() ? first : first + 1; next != events.end(); ++next) {
            if (isBefore(*next, next[-1])) {
                const Event moved = *next;
                Event* place = next;
                do {
                    *place = place[-1];
                } while (--place != first && isBefore(moved, place[-1]));
                *place = moved;
            }
        }
    }

    static Event* endOfRun(Event* next, const Event* last) {
        while (++next != last && (next[-1].time < next->time || !isBefore(*next, next[-1]))) {
        }
        return next;
    }

    static void mergeTwo(const Event* left, const Event* middle, const Event* last, Event* out) {
        const Event* right = middle;
        while (left != middle && right != last) {
            const bool takesRight = isBefore(*right, *left);
            *out++ = *(takesRight ? right : left);
            right += takesRight;
            left += !takesRight;
        }
        std::copy(right, last, std::copy(left, middle, out));
    }

    [[gnu::noinline]] void sortMany(Buffer<Event>& events) {
        std::array<std::ptrdiff_t, mostRuns + 1> bounds{};
        std::size_t runs = 0;
        for (Event* next = events.begin(); next != events.end(); bounds[++runs] = next - events.begin()) {
            if (runs == mostRuns) {
                deal(events);
                insertEach(events);
                return;
            }
            next = endOfRun(next, events.end());
        }
        for (std::size_t width = 1; width < runs; width *= 2) {
            spare_.resize(events.size());
            const auto at = [&](std::size_t run) { return events.begin() + bounds[std::min(run, runs)]; };
            for (std::size_t run = 0; run < runs; run += 2 * width) {
                mergeTwo(at(run), at(run + width), at(run + 2 * width), spare_.begin() + bounds[run]);
            }
            events.swap(spare_);
        }
    }

    // Into about as many buckets of time as there are events. What is left to `insertEach` is within small ones.
    void deal(Buffer<Event>& events) {
        auto first = events.begin()->time;
        auto last = first;
        for (const Event& event : events) {
            first = std::min(first, event.time);
            last = std::max(last, event.time);
        }
        const auto span = static_cast<std::uint64_t>((last - first).count());
        const int shift = std::max(__builtin_clzll(2 * events.size()) - __builtin_clzll(span | 1U), 0);
        const auto bucketOf = [&](const Event& event) {
            return static_cast<std::size_t>((event.time - first).count() >> shift);
        };
        places_.assign(static_cast<std::size_t>(span >> shift) + 1, 0);
        std::uint32_t fullest = 0;
        for (const Event& event : events) {
            fullest = std::max(fullest, ++places_[bucketOf(event)]);
        }
        std::uint32_t end = 0;
        for (std::uint32_t& place : places_) {
            end += place;
            place = end - place;
        }
        spare_.resize(events.size());
        for (const Event& event : events) {
            spare_.begin()[places_[bucketOf(event)]++] = event;
        }
        events.swap(spare_);
        if (fullest > few) {
            sortCrowds(events);
        }
    }

    void sortCrowds(Buffer<Event>& events) const {
        Event* begin = events.begin();
        for (const std::uint32_t place : places_) {
            Event* const end = events.begin() + place;
            if (static_cast<std::size_t>(end - begin) > few && !std::is_sorted(begin, end, before)) {
                std::stable_sort(begin, end, before);
            }
            begin = end;
        }
    }

    std::vector<std::uint32_t> places_;  // By bucket.
    Buffer<Event> spare_;
};

}  // namespace embedded
