#include "rcp/measure/FlowMonitor.h"

namespace rcp {

FlowMonitor::FlowMonitor(Recorder& recorder, Time warmup, Time sampleInterval, const std::string& flowsFile)
    : recorder_(recorder),
      warmup_(warmup),
      sampleInterval_(sampleInterval),
      ideal_([this](std::size_t group, const FlowSpec& spec, double servedAt) {
          // Dukkipati Eq. 4.1: a round trip for the handshake, and half of one for the last packet.
          if (counts(spec)) {
              idealCompletions_.push_back(
                  {group, spec, servedAt + 3 * toSeconds(groups_[group].path.delay + spec.delay)});
          }
      }) {
    if (!flowsFile.empty()) {
        log_.emplace(flowsFile);
    }
}

void FlowMonitor::addGroup(const std::string& module, const Parameters& group, const Path& path) {
    Group& added = groups_.emplace_back();
    added.module = module;
    added.path = path;
    added.packetBits = group.number("packetLength") * bitsPerByte;
    added.watchFlows = static_cast<std::size_t>(group.integer("watchFlows"));
    if (group.text("traceFile").empty()) {
        added.arrivals = {group.time("startTime"), group.timeOrNever("stopTime")};
    }
    ideal_.addRoute(path.links, group.integer("packetLength"));
}

FlowRecord FlowMonitor::flowStarted(std::size_t group, const FlowSpec& spec) {
    Group& owner = groups_[group];
    FlowRecord flow{spec, group};
    changeActive(spec.start, owner, 1);
    ideal_.start(group, spec);
    if (counts(spec)) {
        owner.completionTimes.started(spec.size);
        owner.offeredPackets += static_cast<double>(spec.size);
        flow.logNumber = log_ ? log_->started(group, spec) : 0;
    }
    if (owner.watched.size() < owner.watchFlows && (spec.isLongLived() || counts(spec))) {
        flow.watchIndex = static_cast<int>(owner.watched.size());
        owner.watched.push_back({owner.module + ".flow[" + std::to_string(flow.watchIndex) + "]"});
    }
    return flow;
}

// A short flow is shown packet by packet; a long one is thinned, or it would fill the disk.
void FlowMonitor::packetSent(Time now, const FlowRecord& flow, const Sender& sender, Sequence sequence) {
    constexpr std::int64_t unthinnedPoints = 5000;
    Group& group = groups_[flow.group];
    WatchedFlow& watched = group.watched[static_cast<std::size_t>(flow.watchIndex)];
    if (now < warmup_ || (watched.points >= unthinnedPoints && now - watched.lastPoint < sampleInterval_)) {
        return;
    }
    ++watched.points;
    watched.lastPoint = now;

    // Each is derived from the other where a protocol has only one of the two.
    const double rtt = toSeconds(sender.rtt());
    const double window = sender.control().window();
    const Rate paced = sender.control().pacingRate();
    recorder_.sample(watched.module, "sendRate", now, paced.isZero() ? window * group.packetBits / rtt : paced.bps());
    recorder_.sample(watched.module, "window", now, std::isinf(window) ? paced.bps() * rtt / group.packetBits : window);
    recorder_.sample(watched.module, "rtt", now, rtt);
    recorder_.sample(watched.module, "sequence", now, static_cast<double>(sequence));
}

void FlowMonitor::fellBack(Time now, const FlowRecord& flow, Fallback reason) {
    if (now >= warmup_ && (flow.spec.isLongLived() || counts(flow.spec))) {
        ++groups_[flow.group].fallbacks[reason];
        recorder_.sample(groups_[flow.group].module, "fallbackReason", now, static_cast<double>(reason));
    }
}

void FlowMonitor::longLivedFlowStopped(Time now, const FlowRecord& flow) {
    changeActive(now, groups_[flow.group], -1);
    ideal_.stopLongLived(now, flow.group);
}

void FlowMonitor::sample(Time now) {
    countIdealCompletions(now);
    if (now <= warmup_) {
        return;
    }
    const Period since{std::max(lastSample_, warmup_), now};
    for (Group& group : groups_) {
        const auto packets = static_cast<double>(group.delivered - group.deliveredAtLastSample);
        recorder_.sample(group.module, "activeFlows", now, static_cast<double>(group.active));
        recorder_.sample(group.module, "deliveryRate", now, ratio(packets * group.packetBits, since.seconds()));
        group.deliveredAtLastSample = group.delivered;
    }
    lastSample_ = now;
}

void FlowMonitor::finish(Time now) {
    ideal_.advance(now);
    countIdealCompletions(now);
    const Period measured{warmup_, now};
    for (Group& group : groups_) {
        const auto delivered = static_cast<double>(group.delivered);
        const double capacity = group.path.firstLink.bps() * measured.within(group.arrivals).seconds();
        group.completionTimes.record(group.module, measured.seconds(), recorder_);
        recorder_.scalar(group.module, "offeredLoad",
                         capacity > 0 ? group.offeredPackets * group.packetBits / capacity : 0);
        recorder_.scalar(group.module, "throughput", ratio(delivered * group.packetBits, measured.seconds()));
        recorder_.scalar(group.module, "packetsDelivered", delivered);
        changeActive(now, group, 0);
        recorder_.scalar(group.module, "meanActiveFlows", ratio(group.activeSeconds, measured.seconds()));
        double fallbacks = 0;
        for (const auto& [reason, name] : {std::pair{Fallback::NoRate, "fallbacksNoRate"},
                                           {Fallback::Rtt, "fallbacksRtt"},
                                           {Fallback::Loss, "fallbacksLoss"}}) {
            recorder_.scalar(group.module, name, group.fallbacks[reason]);
            fallbacks += group.fallbacks[reason];
        }
        recorder_.scalar(group.module, "fallbacks", fallbacks);
    }
    if (log_) {
        log_->close();
    }
}

void FlowMonitor::changeActive(Time now, Group& group, int change) const {
    group.activeSeconds +=
        static_cast<double>(group.active) * Period{std::max(group.activeSince, warmup_), now}.seconds();
    group.activeSince = now;
    group.active += change;
}

void FlowMonitor::flowCompleted(Time now, const FlowRecord& flow) {
    Group& group = groups_[flow.group];
    changeActive(now, group, -1);
    if (counts(flow.spec)) {
        group.completionTimes.completed(flow.spec.size, toSeconds(now - flow.spec.start));
        if (log_) {
            log_->completed(flow.logNumber, now - flow.spec.start);
        }
    }
}

// The end of the run cuts ideal flows off by the same rule as real ones.
void FlowMonitor::countIdealCompletions(Time now) {
    std::size_t kept = 0;
    for (const IdealCompletion& completion : idealCompletions_) {
        if (completion.at <= toSeconds(now)) {
            groups_[completion.group].completionTimes.completedIdeally(
                completion.spec.size, completion.at - toSeconds(completion.spec.start));
        } else {
            idealCompletions_[kept++] = completion;
        }
    }
    idealCompletions_.resize(kept);
}

}  // namespace rcp
