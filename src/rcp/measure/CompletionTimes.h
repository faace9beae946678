#pragma once

#include <vector>

#include "rcp/measure/Recorder.h"

namespace rcp {

/// A group's completion times, in all and by flow size, beside those under processor sharing.
class CompletionTimes {
public:
    /// The smallest size of the bin that holds `size`. There are six bins to a decade.
    static std::int64_t binOf(std::int64_t size);

    void started(std::int64_t size);
    void completed(std::int64_t size, double seconds);
    void completedIdeally(std::int64_t size, double seconds);
    /// The number of completed flows, and their mean time in seconds.
    std::pair<double, double> soFar() const;
    /// `seconds` is how long the flows were counted for.
    void record(const std::string& module, double seconds, Recorder& recorder) const;

private:
    struct Tally {
        double started = 0;
        double completed = 0;
        double sizeSum = 0;
        double timeSum = 0;
        double longest = NAN;
        double idealCompleted = 0;
        double idealTimeSum = 0;
    };

    Tally& tallyFor(std::int64_t size);

    std::vector<Tally> bins_;
};

}  // namespace rcp
