#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>

#include "rcp/base/Range.h"

namespace rcp {

/// The parts of a flow that have arrived: everything before `next()`, and islands beyond it.
/// Its cost follows the number of gaps, never the size of the window.
class ArrivedSet {
public:
    Sequence next() const { return next_; }
    bool hasGaps() const { return islands_ != nullptr; }
    /// One past the highest position that has arrived.
    Sequence end() const { return hasGaps() ? islands_->rbegin()->second : next_; }

    /// The island around a position; empty if the position is in a gap or before `next()`.
    [[gnu::noinline]] Range islandAround(Sequence position) const {
        if (!hasGaps()) {
            return {};
        }
        auto after = islands_->upper_bound(position);
        if (after == islands_->begin() || std::prev(after)->second <= position) {
            return {};
        }
        return {std::prev(after)->first, std::prev(after)->second};
    }

    /// Adds all before a position that is not below `next()`. There must be no gaps.
    void advanceTo(Sequence position) { next_ = position; }

    /// Adds a range, and calls `onNew(Range)` in rising order for each part of it that was missing.
    template <typename Visitor>
    void add(Range range, Visitor&& onNew) {
        range.begin = std::max(range.begin, next_);
        if (range.size() <= 0) {
            return;
        }
        if (range.begin == next_ && !hasGaps()) {
            onNew(range);
            next_ = range.end;
        } else {
            addAmongIslands(range, onNew);
        }
    }

private:
    using Islands = std::map<Sequence, Sequence>;

    // Kept apart, so that the usual case is small enough to be inlined.
    template <typename Visitor>
    [[gnu::noinline]] void addAmongIslands(Range range, Visitor& onNew) {
        if (range.begin == next_) {
            extend(next_, islands_->begin(), range.end, onNew);
            if (islands_->empty()) {
                islands_.reset();
            }
            return;
        }
        if (!hasGaps()) {
            islands_ = std::make_unique<Islands>();
        }
        auto after = islands_->upper_bound(range.begin);
        const bool touchesIsland = after != islands_->begin() && std::prev(after)->second >= range.begin;
        auto island = touchesIsland ? std::prev(after) : islands_->emplace_hint(after, range.begin, range.begin);
        extend(island->second, after, range.end, onNew);
    }

    /// Moves `edge` up to `end`, swallowing the islands that it meets.
    template <typename Visitor>
    void extend(Sequence& edge, Islands::iterator after, Sequence end, Visitor& onNew) {
        while (after != islands_->end() && after->first <= end) {
            onNew(Range{edge, after->first});
            edge = after->second;
            after = islands_->erase(after);
        }
        if (edge < end) {
            onNew(Range{edge, end});
            edge = end;
        }
    }

    Sequence next_ = 0;
    std::unique_ptr<Islands> islands_;  // From begin to end. It is null if there are none, as in most flows.
};

}  // namespace rcp
