#pragma once

#include <map>

#include "rcp/measure/Recorder.h"
#include "rcp/traffic/FlowSpec.h"

namespace rcp {

/// How long the bursts of an incast take until their last flow is complete. All flows of one start at once.
class BurstTimes {
public:
    void started(const FlowSpec& flow) { ++unfinished_[flow.session]; }

    void completed(Time now, const FlowSpec& flow, const std::string& module, Recorder& recorder) {
        if (--unfinished_.at(flow.session) == 0) {
            unfinished_.erase(flow.session);
            const double seconds = toSeconds(now - flow.start);
            times_.add(seconds);
            longest_ = std::fmax(longest_, seconds);
            recorder.sample(module, "burstTime", now, seconds);
        }
    }

    void record(const std::string& module, Recorder& recorder) const {
        recorder.scalar(module, "meanBurstTime", times_.value());
        recorder.scalar(module, "maxBurstTime", longest_);
        recorder.scalar(module, "burstsCompleted", times_.count);
        recorder.scalar(module, "burstsUnfinished", static_cast<double>(unfinished_.size()));
    }

private:
    std::map<std::uint32_t, std::int64_t> unfinished_;  // Flows, by burst.
    Mean times_;
    double longest_ = NAN;
};

}  // namespace rcp
