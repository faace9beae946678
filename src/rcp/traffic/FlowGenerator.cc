#include "rcp/traffic/FlowGenerator.h"

#include <algorithm>

namespace rcp {
namespace {

DelayDraw checked(const DelayDraw& draw) {
    return [draw](Random& random) {
        const Time delay = draw(random);
        if (delay < Time::zero()) {
            throw InputError("flowDelay gave a negative delay");
        }
        return delay;
    };
}

/// The load is ρ = λ E[L] / C (Dukkipati §4.1).
double packetsPerSecond(const Parameters& group, const char* load, Rate capacity) {
    return group.number(load) * capacity.bps() / (group.number("packetLength") * bitsPerByte);
}

}  // namespace

FlowGenerator::FlowGenerator(const Parameters& group, const Placement& placement, std::uint64_t seed, int index,
                             const DelayDraw& drawDelay)
    : placement_(placement),
      sizes_(group),
      drawDelay_(checked(drawDelay)),
      sizeStream_(seed, Stream::Sizes, index),
      spreadStream_(seed, Stream::LongLivedStarts, index),
      delayStream_(seed, Stream::FlowDelays, index),
      replacementStream_(seed, Stream::Replaced, index),
      replacementDelayStream_(replacementStream_.fork()),
      endsStream_(seed, Stream::ArrivalEnds, index),
      longLivedEndsStream_(seed, Stream::LongLivedEnds, index),
      arrivals_(
          group,
          placement.pairs.isIncast() ? 0 : packetsPerSecond(group, "load", placement.loadCapacity) / sizes_.mean(),
          {seed, Stream::Arrivals, index}),
      web_(group, packetsPerSecond(group, "webLoad", placement.loadCapacity), placement, {seed, Stream::Web, index},
           drawDelay_),
      traced_(readTraceFile(group, placement)),
      startSpread_(placement.pairs.isIncast() ? 0 : group.number("startSpread")),
      start_(group.time("startTime")),
      stop_(group.timeOrNever("stopTime")) {
    setLongLived(Time::zero(), group.integer("numFlows"));
    if (placement.pairs.isIncast()) {
        bursts_.emplace(group, placement.pairs,
                        packetsPerSecond(group, "load", placement.loadCapacity) / sizes_.mean());
        return;
    }
    const HostList& sources = placement.pairs.sources();
    for (std::size_t flow = 0; flow < static_cast<std::size_t>(group.integer("concurrentFlows")); ++flow) {
        planReplacement(start_ + fromSeconds(replacementStream_.uniform() * startSpread_),
                        sources[flow % sources.size()]);
    }
}

FlowSpec FlowGenerator::take() {
    const FlowSpec flow = takeNext();
    ++taken_;
    return flow;
}

// Flows that follow others have streams of their own, so that their timing cannot disturb the rest.
FlowSpec FlowGenerator::takeNext() {
    const Time start = nextStart();
    const HostPairs& pairs = placement_.pairs;
    if (web_.nextStart() == start) {
        return web_.take();
    }
    if (nextBurst() == start) {
        FlowSpec flow = bursts_->take();
        flow.size = sizes_.draw(sizeStream_);
        flow.delay = drawDelay_(replacementDelayStream_);
        return flow;
    }
    if (nextReplacement() == start) {
        const std::uint32_t source = replacements_.extract(replacements_.begin()).mapped();
        return {start,
                sizes_.draw(replacementStream_),
                drawDelay_(replacementDelayStream_),
                FlowSpec::Sequel::Replacement,
                0,
                pairs.from(source, replacementStream_)};
    }
    const Time delay = drawDelay_(delayStream_);
    if (nextTraced() == start) {
        return takeTraced(delay);
    }
    if (nextLongLived() == start) {
        longLivedStarts_.erase(longLivedStarts_.begin());
        return {start, FlowSpec::endless, delay, {}, 0, pairs.inTurn(longLivedStarted_++, longLivedEndsStream_)};
    }
    arrivals_.advance();
    return {start, sizes_.draw(sizeStream_), delay, {}, 0, pairs.any(endsStream_)};
}

// Which of several paths a flow takes is known only now, and they may differ in their delay.
FlowSpec FlowGenerator::takeTraced(Time drawnDelay) {
    const TracedFlow& flow = traced_[tracedTaken_++];
    if (flow.delay == never) {
        return {flow.start, flow.size, drawnDelay, {}, 0, flow.ends};
    }
    const Time shorter = placement_.delayOf(flow.ends, 0) - placement_.delayOf(flow.ends, taken_);
    return {flow.start, flow.size, std::max(flow.delay + shorter, Time::zero()), {}, 0, flow.ends};
}

void FlowGenerator::completed(Time now, const FlowSpec& flow) {
    if (flow.sequel == FlowSpec::Sequel::Replacement) {
        planReplacement(now, flow.ends.source);
    } else if (flow.sequel == FlowSpec::Sequel::WebRequest) {
        web_.completed(now, flow);
    } else if (flow.sequel == FlowSpec::Sequel::Burst) {
        bursts_->completed(now, flow);
    }
}

std::size_t FlowGenerator::setLongLived(Time now, std::int64_t count) {
    const auto wanted = static_cast<std::size_t>(count);
    longLivedStarted_ = std::min(longLivedStarted_, wanted);
    while (longLivedStarted_ + longLivedStarts_.size() > wanted) {
        longLivedStarts_.erase(std::prev(longLivedStarts_.end()));
    }
    for (std::size_t have = longLivedStarted_ + longLivedStarts_.size(); have < wanted; ++have) {
        if (const Time at = std::max(now, start_) + fromSeconds(spreadStream_.uniform() * startSpread_); at < stop_) {
            longLivedStarts_.insert(at);
        }
    }
    return longLivedStarted_;
}

void FlowGenerator::planReplacement(Time at, std::uint32_t source) {
    if (at < stop_) {
        replacements_.emplace(at, source);
    }
}

}  // namespace rcp
