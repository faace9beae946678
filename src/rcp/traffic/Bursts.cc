#include "rcp/traffic/Bursts.h"

#include <algorithm>

namespace rcp {

Bursts::Bursts(const Parameters& group, HostPairs pairs, double flowsPerSecond)
    : pairs_(std::move(pairs)),
      endsStream_(pairs_.stream(Stream::ArrivalEnds)),
      arrivals_(group, flowsPerSecond / pairs_.meanBurstSize(), pairs_.stream(Stream::Arrivals)),
      interval_(group.flag("burstInterval") ? std::max(group.time("burstInterval"), Time{1}) : never),
      stop_(group.timeOrNever("stopTime")) {
    const Time start = unlessStopped(group.time("startTime"));
    const bool hasOtherTraffic = group.flag("load") || group.flag("concurrentFlows") || group.flag("numFlows") ||
                                 !group.text("traceFile").empty();
    if (interval_ < never || !hasOtherTraffic) {
        nextPeriodic_ = start;
    }
    for (std::int64_t left = group.integer("concurrentFlows"); left > 0; --left) {
        followers_.insert(start);
    }
}

Time Bursts::nextStart() const {
    if (!untaken_.empty()) {
        return begunAt_;
    }
    return std::min({nextPeriodic_, arrivals_.next(), followers_.empty() ? never : *followers_.begin()});
}

FlowSpec Bursts::take() {
    if (untaken_.empty()) {
        beginBurst();
    }
    const FlowSpec flow{begunAt_, 0, {}, FlowSpec::Sequel::Burst, number_, untaken_.back()};
    untaken_.pop_back();
    return flow;
}

void Bursts::beginBurst() {
    begunAt_ = nextStart();
    ++number_;
    untaken_ = pairs_.burst(endsStream_);
    std::reverse(untaken_.begin(), untaken_.end());
    if (nextPeriodic_ == begunAt_) {
        nextPeriodic_ = unlessStopped(begunAt_ + interval_);
    } else if (arrivals_.next() == begunAt_) {
        arrivals_.advance();
    } else {
        followers_.erase(followers_.begin());
        unfinished_[number_] = untaken_.size();
    }
}

void Bursts::completed(Time now, const FlowSpec& flow) {
    if (const auto burst = unfinished_.find(flow.session); burst != unfinished_.end() && --burst->second == 0) {
        unfinished_.erase(burst);
        followers_.insert(unlessStopped(now));
    }
}

}  // namespace rcp
