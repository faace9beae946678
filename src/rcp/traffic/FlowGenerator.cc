#include "rcp/traffic/FlowGenerator.h"

#include <algorithm>

#include "rcp/traffic/TraceFile.h"

namespace rcp {

FlowGenerator::FlowGenerator(const Parameters& group, Rate firstLink, std::uint64_t seed, int index,
                             DelayDraw drawDelay)
    : sizes_(group),
      drawDelay_(std::move(drawDelay)),
      arrivalStream_(seed, Stream::Arrivals, index),
      sizeStream_(seed, Stream::Sizes, index),
      spreadStream_(seed, Stream::LongLivedStarts, index),
      delayStream_(seed, Stream::FlowDelays, index),
      startSpread_(group.number("startSpread")),
      start_(group.time("startTime")),
      stop_(group.timeOrNever("stopTime")) {
    if (!group.text("traceFile").empty()) {
        traced_ = readTraceFile(group.text("traceFile"));
        std::stable_sort(traced_.begin(), traced_.end(),
                         [](const auto& a, const auto& b) { return a.start < b.start; });
    }
    setLongLived(Time::zero(), group.integer("numFlows"));

    // The load is ρ = λ E[L] / C (Dukkipati §4.1).
    if (const double load = group.number("load"); load > 0) {
        meanGap_ = sizes_.mean() * group.number("packetLength") * bitsPerByte / (load * firstLink.bps());
        nextArrival_ = start_;
        drawArrival();
    }
}

FlowSpec FlowGenerator::take() {
    FlowSpec flow = nextTraced();
    if (flow.start == nextStart()) {
        ++tracedTaken_;
    } else if (nextLongLived() == nextStart()) {
        flow = {nextLongLived(), FlowSpec::endless};
        longLivedStarts_.erase(longLivedStarts_.begin());
        ++longLivedStarted_;
    } else {
        flow = {nextArrival_, sizes_.draw(sizeStream_)};
        drawArrival();
    }
    flow.delay = drawDelay_(delayStream_);
    if (flow.delay < Time::zero()) {
        throw InputError("flowDelay gave a negative delay");
    }
    return flow;
}

std::size_t FlowGenerator::setLongLived(Time now, std::int64_t count) {
    const auto wanted = static_cast<std::size_t>(count);
    longLivedStarted_ = std::min(longLivedStarted_, wanted);
    while (longLivedStarted_ + longLivedStarts_.size() > wanted) {
        longLivedStarts_.erase(std::prev(longLivedStarts_.end()));
    }
    for (std::size_t have = longLivedStarted_ + longLivedStarts_.size(); have < wanted; ++have) {
        const Time at = std::max(now, start_) + fromSeconds(spreadStream_.uniform() * startSpread_);
        if (at < stop_) {
            longLivedStarts_.insert(at);
        }
    }
    return longLivedStarted_;
}

void FlowGenerator::drawArrival() {
    nextArrival_ += fromSeconds(arrivalStream_.exponential(meanGap_));
    if (nextArrival_ >= stop_) {
        nextArrival_ = never;
    }
}

}  // namespace rcp
