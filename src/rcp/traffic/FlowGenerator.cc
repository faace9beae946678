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
      delayStream_(seed, Stream::FlowDelays, index),
      stop_(group.timeOrNever("stopTime")) {
    if (!group.text("traceFile").empty()) {
        listed_ = readTraceFile(group.text("traceFile"));
    }
    const Time start = group.time("startTime");
    Random spread(seed, Stream::LongLivedStarts, index);
    for (std::int64_t left = group.integer("numFlows"); left > 0; --left) {
        const Time at = start + fromSeconds(spread.uniform() * group.number("startSpread"));
        if (at < stop_) {
            listed_.push_back({at, FlowSpec::endless});
        }
    }
    std::stable_sort(listed_.begin(), listed_.end(), [](const auto& a, const auto& b) { return a.start < b.start; });

    // The load is ρ = λ E[L] / C (Dukkipati §4.1).
    if (const double load = group.number("load"); load > 0) {
        meanGap_ = sizes_.mean() * group.number("packetLength") * bitsPerByte / (load * firstLink.bps());
        nextArrival_ = start;
        drawArrival();
    }
}

FlowSpec FlowGenerator::take() {
    FlowSpec flow = nextListed();
    if (flow.start <= nextArrival_) {
        ++listedTaken_;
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

void FlowGenerator::drawArrival() {
    nextArrival_ += fromSeconds(arrivalStream_.exponential(meanGap_));
    if (nextArrival_ >= stop_) {
        nextArrival_ = never;
    }
}

}  // namespace rcp
