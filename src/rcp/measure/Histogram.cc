#include "rcp/measure/Histogram.h"

#include <algorithm>

namespace rcp {
namespace {

constexpr double cellsPerLogUnit = 201;

}  // namespace

void Histogram::add(double value) {
    ++cell(std::lrint(std::log(value) * cellsPerLogUnit));
    ++count_;
    sum_ += value;
    lowest_ = std::fmin(lowest_, value);
    highest_ = std::fmax(highest_, value);
}

void Histogram::add(const Histogram& other) {
    long index = other.firstIndex_;
    for (const std::int64_t count : other.cells_) {
        cell(index++) += count;
    }
    count_ += other.count_;
    sum_ += other.sum_;
    lowest_ = std::fmin(lowest_, other.lowest_);
    highest_ = std::fmax(highest_, other.highest_);
}

double Histogram::percentile(double share) const {
    constexpr double median = 0.5;
    if (share != median && count_ < std::llround(1 / std::min(share, 1 - share))) {
        return NAN;
    }
    return quantile(share);
}

double Histogram::quantile(double share) const {
    std::int64_t below = 0;
    long index = firstIndex_;
    for (const std::int64_t count : cells_) {
        below += count;
        if (static_cast<double>(below) / static_cast<double>(count_) >= share) {
            return std::clamp(std::exp(static_cast<double>(index) / cellsPerLogUnit), lowest_, highest_);
        }
        ++index;
    }
    return NAN;
}

std::int64_t& Histogram::cell(long index) {
    if (cells_.empty()) {
        firstIndex_ = index;
    }
    for (; index < firstIndex_; --firstIndex_) {
        cells_.push_front(0);
    }
    const auto position = static_cast<std::size_t>(index - firstIndex_);
    if (position >= cells_.size()) {
        cells_.resize(position + 1);
    }
    return cells_[position];
}

}  // namespace rcp
