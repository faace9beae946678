#pragma once

#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "rcp/measure/Recorder.h"

namespace rcp {

/// The mean and the 99th percentile of packets' queueing delays. The percentile is within 1% and 1 ns.
///
/// It is not a Histogram, since it takes every packet on every link: a cell is found from the bits of a float, and a
/// packet that did not wait need not be added.
template <typename Count>
class BasicWaitingTimes {
public:
    void add(Time wait) {
        sum_ += static_cast<double>(wait.count());
        longest_ = later(longest_, wait);
        const auto cell = static_cast<std::uint16_t>(cellOf(wait));
        if (std::exchange(lastCell_, cell) == cell && cell < cells_.size()) {
            countIn(cell);
            return;
        }
        uncounted_[uncountedSize_] = cell;
        if (++uncountedSize_ == uncounted_.size()) {
            count();
        }
    }

    double sumSeconds() const { return sum_ / picosecondsPerSecond; }

    /// `packets` includes those that did not wait.
    void record(const std::string& module, std::int64_t packets, Recorder& recorder) const {
        constexpr std::int64_t hundred = 100;
        recorder.scalar(module, "meanQueueingDelay", ratio(sumSeconds(), static_cast<double>(packets)));
        recorder.scalar(module, "queueingDelayP99",
                        packets < hundred ? NAN : toSeconds(BasicWaitingTimes(*this).below(packets / hundred)));
    }

private:
    static constexpr unsigned cellBits = 6;  // 64 cells to each doubling.
    static constexpr unsigned droppedBits = 23 - cellBits;
    /// With this added, the lowest cells are 1 ns wide, and none are spent on less.
    static constexpr float offset = 0x1p16F;
    static constexpr std::uint32_t firstCell = (127U + 16U) << cellBits;

    static std::size_t cellOf(Time wait) {
        const float value = static_cast<float>(wait.count()) + offset;
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof(bits));
        return (bits >> droppedBits) - firstCell;
    }

    static Time middleOf(std::size_t cell) {
        const auto bits = static_cast<std::uint32_t>((2 * (cell + firstCell) + 1) << (droppedBits - 1));
        float value = 0;
        std::memcpy(&value, &bits, sizeof(value));
        return Time{std::llrint(value - offset)};
    }

    /// The longest wait once so many of the longest are left out.
    Time below(std::int64_t leftOut) {
        count();
        for (std::size_t cell = cells_.size(); cell-- > 0;) {
            const auto found = carries_.find(cell);
            leftOut -= cells_[cell] + (found == carries_.end() ? 0 : found->second << (bitsPerByte * sizeof(Count)));
            if (leftOut < 0) {
                return std::min(middleOf(cell), longest_);
            }
        }
        return {};
    }

    [[gnu::noinline]] void count() {
        if (cellOf(longest_) >= cells_.size()) {
            grow(cellOf(longest_));
        }
        std::for_each_n(uncounted_.begin(), std::exchange(uncountedSize_, 0), [&](std::size_t cell) { countIn(cell); });
    }

    void countIn(std::size_t cell) {
        if (++cells_[cell] == 0) {
            carry(cell);
        }
    }

    [[gnu::cold, gnu::noinline]] void carry(std::size_t cell) { ++carries_[cell]; }

    [[gnu::noinline]] void grow(std::size_t cell) {
        cells_.reserve((cell | ((1U << cellBits) - 1)) + 1);
        cells_.resize(cells_.capacity());
    }

    double sum_ = 0;  // picoseconds
    Time longest_{};
    // In a large network the cells are out of the cache, and many load in the time of one. So unless a wait is like
    // the last, its cell is only noted.
    std::uint16_t lastCell_ = 0;
    std::uint16_t uncountedSize_ = 0;
    std::array<std::uint16_t, 30> uncounted_{};
    std::vector<Count> cells_;
    std::map<std::size_t, std::int64_t> carries_;
};

using WaitingTimes = BasicWaitingTimes<std::uint32_t>;

}  // namespace rcp
