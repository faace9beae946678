#pragma once

#include <map>
#include <string>

#include "rcp/base/Mean.h"
#include "rcp/base/Units.h"

namespace rcp {

/// Where an engine takes results. `module` is a full path, and `name` a statistic of its NED type.
class Recorder {
public:
    /// Text that is stored with a scalar, beside the attributes that NED gives it.
    using Attributes = std::map<std::string, std::string>;

    virtual ~Recorder() = default;

    virtual void scalar(const std::string& module, const char* name, double value) = 0;
    /// One of a series of scalars, stored as `name[bin]`. Bins of flow sizes go by their smallest size.
    void binScalar(const std::string& module, const char* name, std::int64_t bin, double value) {
        indexedScalar(module, name, bin, value, {});
    }
    virtual void indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                               const Attributes& attributes) = 0;
    virtual void sample(const std::string& module, const char* name, Time now, double value) = 0;
    /// Result files have no place for single flows, but a live plot has.
    virtual void flowCompleted(std::size_t /*group*/, Time /*now*/, std::int64_t /*packets*/, double /*seconds*/) {}
};

/// The part of a run that results cover.
struct Period {
    Time begin{};
    Time end = never;

    double seconds() const { return end > begin ? toSeconds(end - begin) : 0; }
    /// The part of it that also lies in `other`.
    Period within(Period other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
};

/// The time between samples: as asked for, or else a thousandth of the run.
inline Time sampleInterval(Time asked, Time runLength) {
    constexpr int samplesPerRun = 1000;
    constexpr Time withoutLimit = std::chrono::milliseconds(100);
    if (asked > Time::zero()) {
        return asked;
    }
    return runLength == never ? withoutLimit : std::max(runLength / samplesPerRun, Time{1});
}

}  // namespace rcp
