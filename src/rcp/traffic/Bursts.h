#pragma once

#include <map>
#include <set>

#include "rcp/traffic/ArrivalProcess.h"
#include "rcp/traffic/FlowSpec.h"
#include "rcp/traffic/HostPairs.h"

namespace rcp {

/// When the bursts of an incast start, and between which hosts. They come at the group's burstInterval, at random
/// for its load, and one after another for its concurrentFlows. A group with no other traffic has one.
class Bursts {
public:
    /// `flowsPerSecond` is the load to offer.
    Bursts(const Parameters& group, HostPairs pairs, double flowsPerSecond);

    Time nextStart() const;
    /// It lacks a size and a delay.
    FlowSpec take();
    void completed(Time now, const FlowSpec& flow);

private:
    void beginBurst();
    Time unlessStopped(Time start) const { return start < stop_ ? start : never; }

    HostPairs pairs_;
    Random endsStream_;
    ArrivalProcess arrivals_;
    Time interval_;
    Time stop_;
    Time nextPeriodic_ = never;
    std::multiset<Time> followers_;
    std::map<std::uint32_t, std::size_t> unfinished_;  // The flows of each burst that another will follow.
    std::uint32_t number_ = 0;                         // Of the latest burst, from 1.
    Time begunAt_{};
    std::vector<Ends> untaken_;
};

}  // namespace rcp
