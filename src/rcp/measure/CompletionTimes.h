#pragma once

#include <array>
#include <vector>

#include "rcp/measure/Histogram.h"
#include "rcp/measure/Recorder.h"

namespace rcp {

/// The schedules that real completion times are compared with.
enum class Ideal : std::uint8_t { ProcessorSharing, ShortestRemaining };

/// A group's completion times, in all and by flow size, beside those under the ideal schedules.
class CompletionTimes {
public:
    /// Flows of `longFrom` packets or more are long.
    explicit CompletionTimes(std::int64_t longFrom) : longFrom_(longFrom) {}

    void started(std::int64_t size);
    /// `alone` is how long the flow would take on an empty path.
    void completed(std::int64_t size, double seconds, double alone);
    void completedIdeally(Ideal ideal, std::int64_t size, double seconds);
    /// The number of completed flows, and their mean time in seconds.
    std::pair<double, double> soFar() const;
    /// `seconds` is how long the flows were counted for under processor sharing: zero if that is off.
    void record(const std::string& module, double seconds, Recorder& recorder) const;

private:
    struct Tally {
        Mean size;  // Of all that started.
        Histogram times;
        Histogram slowdowns;
        Mean sharing;
        Mean shortestFirst;

        void add(const Tally& other);
    };

    Tally& tallyFor(std::int64_t size);
    static void recordBin(const std::string& module, std::int64_t smallestSize, const Tally& bin, Recorder& recorder);

    std::int64_t longFrom_;
    std::vector<Tally> bins_;
    std::array<Mean, 2> times_;  // Of short flows, and of long ones.
    std::array<Mean, 2> sharingTimes_;
};

}  // namespace rcp
