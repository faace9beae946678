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
        const auto island = lastFrom(position);
        return island == islands_->end() || island->second <= position ? Range{} : Range{island->first, island->second};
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
        auto island = lastFrom(range.begin);
        if (island == islands_->end() || island->second < range.begin) {
            island = islands_->emplace_hint(islands_->end(), range.begin, range.begin);
        }
        if (island->second < range.end) {
            extend(island->second, std::next(island), range.end, onNew);
        }
    }

    /// The last island that begins at or before the position, or else `end()`.
    Islands::iterator lastFrom(Sequence position) const {
        // Data and SACK blocks are mostly of the newest few.
        constexpr int newest = 3;
        auto island = islands_->end();
        for (int step = 0; step < newest && island != islands_->begin(); ++step) {
            if ((--island)->first <= position) {
                return island;
            }
        }
        island = islands_->upper_bound(position);
        return island == islands_->begin() ? islands_->end() : std::prev(island);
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
