#pragma once

#include <optional>

#include "rcp/base/Parameters.h"
#include "rcp/edge/EdgeScheme.h"
#include "rcp/measure/BurstTimes.h"
#include "rcp/measure/FairnessMeter.h"
#include "rcp/measure/FlowLog.h"
#include "rcp/measure/FlowWatcher.h"
#include "rcp/measure/IdealFlows.h"
#include "rcp/measure/LossCounts.h"
#include "rcp/measure/RouteTally.h"
#include "rcp/measure/WaitingTimes.h"
#include "rcp/traffic/SizeTable.h"

namespace rcp {

/// What the monitor needs to know of one flow. The engine keeps it with the flow.
struct FlowRecord {
    FlowSpec spec;
    std::uint32_t group = 0;
    std::uint32_t route = 0;
    std::int64_t delivered = 0;
    Sequence expected = 0;  ///< One past the highest packet delivered.
    std::int64_t logNumber = 0;
    Rate fixedRate;
    Time firstSent = never;
    int watchIndex = -1;
    int fairnessIndex = -1;
};

/// Measures the flows of a whole network, group by group. Both engines report through it, so a
/// result means the same on each.
class FlowMonitor {
public:
    /// What a group has done so far.
    struct Progress {
        std::int64_t activeFlows = 0;
        // These leave out the warm-up period.
        std::int64_t packetsDelivered = 0;
        double flowsCompleted = 0;
        double afct = NAN;
        double secondsQueued = 0;  ///< Summed over the packets delivered.
    };

    struct Settings {
        Time warmup{};
        Time sampleInterval{};
        std::string flowsFile;  ///< Where to list every flow, or empty.
        std::string module;     ///< That carries the results for all groups together,
        Parameters parameters;  ///< and its parameters.
        bool hasHosts = false;  ///< Whether flows choose their hosts, as in a Testbed.
    };

    FlowMonitor(Recorder& recorder, const Settings& settings);
    FlowMonitor(const FlowMonitor&) = delete;
    FlowMonitor& operator=(const FlowMonitor&) = delete;

    /// Those of a Testbed.
    void setNodes(std::vector<NodeFacts> nodes) { routes_.setNodes(std::move(nodes)); }
    /// Links, groups and lasting routes are each numbered in the order that they are added.
    void addLink(const LinkFacts& link);
    void linkChanged(Time now, std::size_t link, Rate capacity);
    /// `loadCapacity` is what its loads are a share of. It needs a route before the run starts.
    void addGroup(const std::string& module, const Parameters& group, Rate loadCapacity);
    /// A path of a group's data that lasts the whole run, with the delay of the way back. Returns its number.
    std::size_t addRoute(std::size_t group, const Path& path, Time returnDelay);
    /// Likewise, for a flow that starts now. The number is good until that flow ends.
    std::size_t routeForFlow(Time now, std::size_t group, const Path& path, Time returnDelay);
    /// Records the statistics of the group's edge too.
    void addEdge(std::size_t group, const EdgeScheme& edge) { groups_[group].edge = &edge; }

    const std::string& module() const { return module_; }
    const Path& pathOf(std::size_t route) const { return routes_.pathOf(route); }
    /// Of propagation, one way.
    Time delayOf(std::size_t route) const { return routes_.delayOf(route); }
    Rate loadCapacity(std::size_t group) const { return groups_[group].loadCapacity; }

    /// `fixedRate` is the mean rate of a long-lived flow that heeds no congestion, and otherwise zero.
    FlowRecord flowStarted(std::size_t route, const FlowSpec& spec, Rate fixedRate = {});
    /// A data packet reached the receiver for the first time, after `queued` in the queues of its path.
    /// Returns whether that completes the flow.
    bool packetDelivered(Time now, FlowRecord& flow, Sequence sequence, Time queued = {}) {
        if (sequence > flow.expected && now >= warmup_) {
            groups_[flow.group].losses.countGap(sequence - flow.expected);
        }
        flow.expected = std::max(flow.expected, sequence + 1);
        countDelivery(now, flow, queued);
        if (flow.fairnessIndex >= 0) {
            fairness_.catchUp(now);
            fairness_.packetDelivered(flow.fairnessIndex);
        }
        if (++flow.delivered != flow.spec.size) {
            return false;
        }
        flowCompleted(now, flow);
        return true;
    }
    /// Loads what `packetDelivered` needs beside the record.
    [[gnu::always_inline]] void prefetch(const FlowRecord& flow) const { fairness_.prefetch(flow.fairnessIndex); }
    /// A datagram has no number.
    void datagramDelivered(Time now, const FlowRecord& flow, Time queued) { countDelivery(now, flow, queued); }
    /// `read()` gives a SenderReading, and is called only for a watched flow.
    template <typename Read>
    void packetSent(Time now, FlowRecord& flow, Sequence sequence, const Read& read) {
        flow.firstSent = earlier(flow.firstSent, now);
        if (log_ && counts(flow.spec)) {
            log_->sent(flow.logNumber, sequence);
        }
        if (flow.watchIndex >= 0) {
            watcher_.sent(now, flow.watchIndex, read(), sequence);
        }
    }
    void timedOut(Time now, const FlowRecord& flow) { groups_[flow.group].losses.timeouts += now >= warmup_ ? 1 : 0; }
    void fellBack(Time now, const FlowRecord& flow, Fallback reason);
    void longLivedFlowStopped(Time now, const FlowRecord& flow);

    Progress progressOf(std::size_t group) const;
    /// As ProcessorSharing::fairShare, at the last sample or later.
    double fairShare(std::size_t link) const { return ideal_.fairShare(link); }
    void sample(Time now);
    void finish(Time now);

private:
    struct Group {
        std::string module;
        Rate loadCapacity;
        Bytes packetLength = 0;
        Period arrivals;
        double packetBits = 0;
        std::size_t watchFlows = 0;
        std::size_t watched = 0;
        std::int64_t started = 0;
        const EdgeScheme* edge = nullptr;
        std::optional<SizeTable> sizes;
        LossCounts losses;
        CompletionTimes completionTimes{0};
        std::optional<BurstTimes> bursts;
        Mean duration;
        double offeredPackets = 0;
        std::int64_t active = 0;
        double activeSeconds = 0;  // Summed over flows.
        Time activeSince{};
        std::array<double, 4> fallbacks{};  // By reason.
        std::int64_t delivered = 0;
        std::int64_t deliveredAtLastSample = 0;
        WaitingTimes waits;
    };

    void countDelivery(Time now, const FlowRecord& flow, Time queued) {
        if (now >= warmup_) {
            Group& group = groups_[flow.group];
            ++group.delivered;
            if (queued > Time::zero()) {
                group.waits.add(queued);
            }
        }
    }

    bool counts(const FlowSpec& spec) const { return !spec.isLongLived() && spec.start >= warmup_; }
    Time rttOf(std::size_t route, const FlowSpec& spec) const { return routes_.rttOf(route) + 2 * spec.delay; }
    std::size_t findRoute(std::size_t group, const Path& path, Time returnDelay);
    void record(const Group& group, Period measured) const;
    void flowEnded(Time now, const FlowRecord& flow);
    void changeActive(Time now, Group& group, int change) const;
    void changeFixedLoad(Time now, std::size_t route, Rate change);
    void flowCompleted(Time now, const FlowRecord& flow);
    void countIdealCompletions(Time now);

    Recorder& recorder_;
    Time warmup_;
    std::string module_;
    bool hasHosts_;
    Time lastSample_{};
    std::uint32_t flowsStarted_ = 0;
    std::vector<Group> groups_;
    RouteTally routes_;
    IdealFlows ideal_;
    FairnessMeter fairness_;
    FlowWatcher watcher_;
    std::optional<FlowLog> log_;
};

}  // namespace rcp
