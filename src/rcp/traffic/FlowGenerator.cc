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

FlowGenerator::FlowGenerator(const Parameters& group, const Path& path, std::uint64_t seed, int index,
                             const DelayDraw& drawDelay)
    : sizes_(group),
      drawDelay_(checked(drawDelay)),
      sizeStream_(seed, Stream::Sizes, index),
      spreadStream_(seed, Stream::LongLivedStarts, index),
      delayStream_(seed, Stream::FlowDelays, index),
      replacementStream_(seed, Stream::Replaced, index),
      replacementDelayStream_(replacementStream_.fork()),
      arrivals_(group, packetsPerSecond(group, "load", path.loadCapacity) / sizes_.mean(),
                {seed, Stream::Arrivals, index}),
      web_(group, packetsPerSecond(group, "webLoad", path.loadCapacity), path.delay, {seed, Stream::Web, index},
           drawDelay_),
      traced_(readTraceFile(group, path.delay)),
      startSpread_(group.number("startSpread")),
      start_(group.time("startTime")),
      stop_(group.timeOrNever("stopTime")) {
    setLongLived(Time::zero(), group.integer("numFlows"));
    for (std::int64_t left = group.integer("concurrentFlows"); left > 0; --left) {
        plan(replacements_, start_ + fromSeconds(replacementStream_.uniform() * startSpread_));
    }
}

// Flows that follow others have streams of their own, so that their timing cannot disturb the rest.
FlowSpec FlowGenerator::take() {
    const Time start = nextStart();
    if (web_.nextStart() == start) {
        return web_.take();
    }
    if (first(replacements_) == start) {
        replacements_.erase(replacements_.begin());
        return {start, sizes_.draw(replacementStream_), drawDelay_(replacementDelayStream_),
                FlowSpec::Sequel::Replacement};
    }
    const Time delay = drawDelay_(delayStream_);
    if (nextTraced() == start) {
        const TracedFlow& flow = traced_[tracedTaken_++];
        return {start, flow.size, flow.delay == never ? delay : flow.delay};
    }
    if (first(longLivedStarts_) == start) {
        longLivedStarts_.erase(longLivedStarts_.begin());
        ++longLivedStarted_;
        return {start, FlowSpec::endless, delay};
    }
    arrivals_.advance();
    return {start, sizes_.draw(sizeStream_), delay};
}

void FlowGenerator::completed(Time now, const FlowSpec& flow) {
    if (flow.sequel == FlowSpec::Sequel::Replacement) {
        plan(replacements_, now);
    } else if (flow.sequel == FlowSpec::Sequel::WebRequest) {
        web_.completed(now, flow);
    }
}

std::size_t FlowGenerator::setLongLived(Time now, std::int64_t count) {
    const auto wanted = static_cast<std::size_t>(count);
    longLivedStarted_ = std::min(longLivedStarted_, wanted);
    while (longLivedStarted_ + longLivedStarts_.size() > wanted) {
        longLivedStarts_.erase(std::prev(longLivedStarts_.end()));
    }
    for (std::size_t have = longLivedStarted_ + longLivedStarts_.size(); have < wanted; ++have) {
        plan(longLivedStarts_, std::max(now, start_) + fromSeconds(spreadStream_.uniform() * startSpread_));
    }
    return longLivedStarted_;
}

void FlowGenerator::plan(Starts& starts, Time at) const {
    if (at < stop_) {
        starts.insert(at);
    }
}

}  // namespace rcp
