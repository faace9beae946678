#pragma once

#include <cmath>

namespace rcp {

/// A mean over nothing is not a number, and is stored as such.
inline double ratio(double total, double count) {
    return count > 0 ? total / count : NAN;
}

struct Mean {
    double sum = 0;
    double count = 0;

    void add(double value) { add({value, 1}); }
    void add(const Mean& other) {
        sum += other.sum;
        count += other.count;
    }
    double value() const { return ratio(sum, count); }
};

}  // namespace rcp
