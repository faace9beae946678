#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "rcp/traffic/Bursts.h"
#include "rcp/traffic/TraceFile.h"
#include "rcp/traffic/WebSessions.h"

namespace rcp {

/// A group's flows in the order of their starts, of all kinds together. They depend only on the
/// parameters, the seed and the group's index; the network sets just the starts of those that follow others.
class FlowGenerator {
public:
    FlowGenerator(const Parameters& group, const Placement& placement, std::uint64_t seed, int index,
                  const DelayDraw& drawDelay);

    /// `never` when no flow is due.
    Time nextStart() const {
        return std::min(
            {nextTraced(), nextLongLived(), arrivals_.next(), nextReplacement(), web_.nextStart(), nextBurst()});
    }
    FlowSpec take();
    /// The receiver has all of a flow. This may change `nextStart`.
    void completed(Time now, const FlowSpec& flow);

    /// Changes the number of long-lived flows. New ones start within startSpread, which may change
    /// `nextStart`. Returns how many of those that have started must go on; the engine stops the newest of the rest.
    std::size_t setLongLived(Time now, std::int64_t count);

private:
    Time nextLongLived() const { return longLivedStarts_.empty() ? never : *longLivedStarts_.begin(); }
    Time nextReplacement() const { return replacements_.empty() ? never : replacements_.begin()->first; }
    Time nextBurst() const { return bursts_ ? bursts_->nextStart() : never; }
    Time nextTraced() const { return tracedTaken_ < traced_.size() ? traced_[tracedTaken_].start : never; }
    FlowSpec takeNext();
    FlowSpec takeTraced(Time drawnDelay);
    void planReplacement(Time at, std::uint32_t source);

    Placement placement_;
    SizeDistribution sizes_;
    DelayDraw drawDelay_;
    Random sizeStream_;
    Random spreadStream_;
    Random delayStream_;
    Random replacementStream_;
    Random replacementDelayStream_;
    Random endsStream_;
    Random longLivedEndsStream_;
    ArrivalProcess arrivals_;
    std::optional<Bursts> bursts_;
    WebSessions web_;
    std::vector<TracedFlow> traced_;
    std::size_t tracedTaken_ = 0;
    std::multiset<Time> longLivedStarts_;
    std::size_t longLivedStarted_ = 0;
    std::multimap<Time, std::uint32_t> replacements_;  // Each with its source.
    std::uint64_t taken_ = 0;
    double startSpread_;
    Time start_;
    Time stop_;
};

}  // namespace rcp
