#pragma once

#include <cmath>
#include <cstdint>
#include <deque>

namespace rcp {

/// Percentiles of positive values to within 0.25%, in space that does not grow with their number.
class Histogram {
public:
    void add(double value);
    void add(const Histogram& other);

    /// The least value that this share of all does not exceed.
    double quantile(double share) const;
    /// The same, but not a number if there are so few that it would merely be the highest or the lowest: the 99th
    /// percentile takes 100 values, and the 10th takes 10.
    double percentile(double share) const;
    double count() const { return static_cast<double>(count_); }
    double sum() const { return sum_; }
    double highest() const { return highest_; }

private:
    std::int64_t& cell(long index);

    std::deque<std::int64_t> cells_;
    long firstIndex_ = 0;
    std::int64_t count_ = 0;
    double sum_ = 0;
    double lowest_ = NAN;
    double highest_ = NAN;
};

}  // namespace rcp
