#include "rcp/measure/FlowMonitor.h"

#include "rcp/traffic/SizeFile.h"

namespace rcp {

FlowMonitor::FlowMonitor(Recorder& recorder, const Settings& settings)
    : recorder_(recorder),
      warmup_(settings.warmup),
      module_(settings.module),
      hasHosts_(settings.hasHosts),
      ideal_(settings.parameters),
      fairness_(recorder, settings.module, settings.parameters, warmup_,
                [this](Time now, std::size_t route) { return ideal_.fairlyServed(now, route); }),
      watcher_(recorder, warmup_, settings.sampleInterval) {
    if (!settings.flowsFile.empty()) {
        log_.emplace(settings.flowsFile, hasHosts_);
    }
}

void FlowMonitor::addLink(const LinkFacts& link) {
    routes_.addLink(link);
    ideal_.addLink(link.capacity);
}

void FlowMonitor::linkChanged(Time now, std::size_t link, Rate capacity) {
    fairness_.catchUp(now);
    fairness_.disturb(now);
    ideal_.setCapacity(now, link, capacity);
}

void FlowMonitor::addGroup(const std::string& module, const Parameters& group, Rate loadCapacity) {
    Group& added = groups_.emplace_back();
    added.module = module;
    added.loadCapacity = loadCapacity;
    added.packetLength = group.integer("packetLength");
    added.packetBits = group.number("packetLength") * bitsPerByte;
    added.watchFlows = static_cast<std::size_t>(group.integer("watchFlows"));
    if (group.text("traceFile").empty()) {
        added.arrivals = {group.time("startTime"), group.timeOrNever("stopTime")};
    }
    if (!group.text("sizeFile").empty()) {
        added.sizes = readSizeFile(group);
    }
    added.completionTimes = CompletionTimes(group.integer("longFlowSize"));
    if (hasHosts_ && group.text("pattern") == "incast") {
        added.bursts.emplace();
    }
    fairness_.addGroup(module, added.packetBits);
    if (log_) {
        log_->addGroup(group.text("protocol"));
    }
}

std::size_t FlowMonitor::addRoute(std::size_t group, const Path& path, Time returnDelay) {
    const std::size_t route = findRoute(group, path, returnDelay);
    routes_.hold(route);
    return route;
}

// The ideals go through all routes at each event, so those that are done with are freed first.
std::size_t FlowMonitor::routeForFlow(Time now, std::size_t group, const Path& path, Time returnDelay) {
    countIdealCompletions(now);
    return findRoute(group, path, returnDelay);
}

std::size_t FlowMonitor::findRoute(std::size_t group, const Path& path, Time returnDelay) {
    const auto [route, isNew] = routes_.find(group, path, returnDelay);
    if (isNew) {
        ideal_.setRoute(route, path, groups_[group].packetLength, delayOf(route), returnDelay);
        fairness_.setRoute(route);
    }
    return route;
}

FlowRecord FlowMonitor::flowStarted(std::size_t route, const FlowSpec& spec, Rate fixedRate) {
    const std::size_t group = routes_.groupOf(route);
    Group& owner = groups_[group];
    FlowRecord flow{spec, static_cast<std::uint32_t>(group), static_cast<std::uint32_t>(route), 0, 0, 0, fixedRate};
    routes_.countFlow(route);
    // The flow holds its route, and so does its double in each ideal.
    routes_.hold(route, 1 + (spec.isLongLived() ? 0 : ideal_.count()));
    changeActive(spec.start, owner, 1);
    fairness_.catchUp(spec.start);
    if (fixedRate.isZero()) {
        ideal_.apply([&](FluidNetwork& network) { network.start(route, spec); });
        flow.fairnessIndex =
            spec.isLongLived() ? fairness_.flowStarted(spec.start, group, route, rttOf(route, spec)) : -1;
    } else {
        changeFixedLoad(spec.start, route, fixedRate);
        owner.losses = {NAN, NAN, NAN};
    }
    // Each time goes through all that are still on their way, so it is not done for every flow.
    if (constexpr std::uint32_t batch = 4096; ++flowsStarted_ % batch == 0) {
        countIdealCompletions(spec.start);
    }
    if (counts(spec)) {
        owner.completionTimes.started(spec.size);
        owner.offeredPackets += static_cast<double>(spec.size);
        flow.logNumber = log_ ? log_->started(group, owner.started, spec, rttOf(route, spec)) : 0;
        if (spec.sequel == FlowSpec::Sequel::Burst) {
            owner.bursts->started(spec);
        }
    }
    if (owner.watched < owner.watchFlows && (spec.isLongLived() || counts(spec))) {
        flow.watchIndex =
            watcher_.add(owner.module + ".flow[" + std::to_string(owner.watched++) + "]", owner.packetBits);
    }
    ++owner.started;
    return flow;
}

[[gnu::cold, gnu::noinline]] void FlowMonitor::fellBack(Time now, const FlowRecord& flow, Fallback reason) {
    if (now >= warmup_ && (flow.spec.isLongLived() || counts(flow.spec))) {
        ++groups_[flow.group].fallbacks.at(static_cast<std::size_t>(reason));
        recorder_.sample(groups_[flow.group].module, "fallbackReason", now, static_cast<double>(reason));
    }
}

void FlowMonitor::longLivedFlowStopped(Time now, const FlowRecord& flow) {
    flowEnded(now, flow);
    fairness_.catchUp(now);
    if (flow.fixedRate.isZero()) {
        ideal_.apply([&](FluidNetwork& network) { network.stopLongLived(now, flow.route); });
        fairness_.flowStopped(now, flow.fairnessIndex);
    } else {
        changeFixedLoad(now, flow.route, -1 * flow.fixedRate);
    }
    routes_.release(flow.route);
}

void FlowMonitor::changeFixedLoad(Time now, std::size_t route, Rate change) {
    ideal_.apply([&](FluidNetwork& network) { network.addFixedLoad(now, route, change); });
    fairness_.disturb(now);
}

FlowMonitor::Progress FlowMonitor::progressOf(std::size_t group) const {
    const auto [completed, afct] = groups_[group].completionTimes.soFar();
    return {groups_[group].active, groups_[group].delivered, completed, afct, groups_[group].waits.sumSeconds()};
}

void FlowMonitor::sample(Time now) {
    fairness_.catchUp(now);
    fairness_.sample(now);
    // A Chain's routes all last, so nothing waits for this.
    if (hasHosts_) {
        countIdealCompletions(now);
    }
    if (now <= warmup_) {
        return;
    }
    const Period since{std::max(lastSample_, warmup_), now};
    for (Group& group : groups_) {
        const auto packets = static_cast<double>(group.delivered - group.deliveredAtLastSample);
        recorder_.sample(group.module, "activeFlows", now, static_cast<double>(group.active));
        recorder_.sample(group.module, "deliveryRate", now, ratio(packets * group.packetBits, since.seconds()));
        group.deliveredAtLastSample = group.delivered;
        if (group.edge != nullptr) {
            group.edge->sample(
                [&](const char* name, double value) { recorder_.sample(group.module + ".edge", name, now, value); });
        }
    }
    watcher_.sampleWindows();
    lastSample_ = now;
}

void FlowMonitor::finish(Time now) {
    fairness_.catchUp(now);
    fairness_.finish(now);
    if (hasHosts_) {
        fairness_.recordMaxMin(now);
    }
    ideal_.apply([&](FluidNetwork& network) { network.advance(now); });
    countIdealCompletions(now);
    for (Group& group : groups_) {
        changeActive(now, group, 0);
        record(group, {warmup_, now});
    }
    recorder_.scalar(module_, "windowCorrelation", watcher_.windowCorrelation());
    routes_.recordLinks(module_, recorder_);
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        routes_.recordShares(group, groups_[group].module, recorder_);
    }
    if (log_) {
        log_->close();
    }
}

void FlowMonitor::record(const Group& group, Period measured) const {
    const auto delivered = static_cast<double>(group.delivered);
    const double capacity = group.loadCapacity.bps() * measured.within(group.arrivals).seconds();
    group.completionTimes.record(group.module, ideal_.hasSharing() ? measured.seconds() : 0, recorder_);
    recorder_.scalar(group.module, "offeredLoad",
                     capacity > 0 ? group.offeredPackets * group.packetBits / capacity : 0);
    recorder_.scalar(group.module, "throughput", ratio(delivered * group.packetBits, measured.seconds()));
    recorder_.scalar(group.module, "meanDuration", group.duration.value());
    recorder_.scalar(group.module, "packetsDelivered", delivered);
    recorder_.scalar(group.module, "meanActiveFlows", ratio(group.activeSeconds, measured.seconds()));
    double fallbacks = 0;
    for (const auto& [reason, name] : {std::pair{Fallback::NoRate, "fallbacksNoRate"},
                                       {Fallback::Rtt, "fallbacksRtt"},
                                       {Fallback::Loss, "fallbacksLoss"}}) {
        const double count = group.fallbacks.at(static_cast<std::size_t>(reason));
        recorder_.scalar(group.module, name, count);
        fallbacks += count;
    }
    recorder_.scalar(group.module, "fallbacks", fallbacks);
    group.losses.record(group.module, recorder_);
    group.waits.record(group.module, group.delivered, recorder_);
    if (group.bursts) {
        group.bursts->record(group.module, recorder_);
    }
    if (group.edge != nullptr) {
        group.edge->finish(
            [&](const char* name, double value) { recorder_.scalar(group.module + ".edge", name, value); });
    }
    if (group.sizes) {
        recorder_.scalar(group.module, "sizeFileMean", group.sizes->mean());
        recorder_.scalar(group.module, "sizeFileIsInBytes", group.sizes->isInBytes ? 1 : 0);
        recorder_.scalar(group.module, "sizeFileIsStep", group.sizes->isStep ? 1 : 0);
    }
}

void FlowMonitor::flowEnded(Time now, const FlowRecord& flow) {
    changeActive(now, groups_[flow.group], -1);
    if (flow.watchIndex >= 0) {
        watcher_.ended(flow.watchIndex);
    }
}

void FlowMonitor::changeActive(Time now, Group& group, int change) const {
    group.activeSeconds +=
        static_cast<double>(group.active) * Period{std::max(group.activeSince, warmup_), now}.seconds();
    group.activeSince = now;
    group.active += change;
}

[[gnu::noinline]] void FlowMonitor::flowCompleted(Time now, const FlowRecord& flow) {
    Group& group = groups_[flow.group];
    flowEnded(now, flow);
    if (counts(flow.spec)) {
        const double seconds = toSeconds(now - flow.spec.start);
        const double alone = ideal_.timeAlone(flow.route, flow.spec);
        group.completionTimes.completed(flow.spec.size, seconds, alone);
        recorder_.flowCompleted(flow.group, now, flow.spec.size, seconds);
        group.duration.add(toSeconds(now - flow.firstSent));
        if (log_) {
            log_->completed(flow.logNumber, now - flow.spec.start, seconds / alone);
        }
        if (flow.spec.sequel == FlowSpec::Sequel::Burst) {
            group.bursts->completed(now, flow.spec, group.module, recorder_);
        }
    }
    routes_.release(flow.route);
}

void FlowMonitor::countIdealCompletions(Time now) {
    ideal_.takeCompleted(now, [this](Ideal ideal, std::size_t route, const FlowSpec& spec, double seconds) {
        if (counts(spec)) {
            groups_[routes_.groupOf(route)].completionTimes.completedIdeally(ideal, spec.size, seconds);
        }
        routes_.release(route);
    });
}

}  // namespace rcp
