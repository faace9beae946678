#include "rcp/measure/LinkMeter.h"

namespace rcp {

void LinkMeter::sample(Time now, Recorder& recorder) {
    if (now <= warmup_) {
        return;
    }
    const Period since{std::max(lastSample_, warmup_), now};
    recorder.sample(module_, "queueLength", now, static_cast<double>(queue_));
    if (trace_ != nullptr) {
        sampleTrace(since, recorder);
    } else {
        recorder.sample(module_, "busyShare", now, ratio(toSeconds(busyBy(now) - busyAtLastSample_), since.seconds()));
    }
    lastSample_ = now;
    busyAtLastSample_ = busyBy(now);
}

void LinkMeter::sampleTrace(Period since, Recorder& recorder) {
    const double offered = offeredIn(since);
    const Bytes used = usedBy(since.end) - usedAtLastSample_;
    usedAtLastSample_ += used;
    recorder.sample(module_, "traceRate", since.end, Rate::of(offered, since.seconds()).bps());
    if (offered > 0) {
        recorder.sample(module_, "busyShare", since.end, static_cast<double>(used) / offered);
    }
}

double LinkMeter::offeredIn(Period period) const {
    return static_cast<double>(trace_->offeredBefore(period.end) - trace_->offeredBefore(period.begin));
}

LinkMeter::Progress LinkMeter::progress(Time now) const {
    // Not every queue type tells of arrivals, but each arrival is dropped, sent or still waiting.
    const std::int64_t arrivals = drops_ + sent_ + queue_ - queueAtWarmup_;
    return {drops_,
            trace_ != nullptr ? ratio(static_cast<double>(usedBy(now)), offeredIn({warmup_, now}))
                              : ratio(toSeconds(busyBy(now)), Period{warmup_, now}.seconds()),
            arrivals == 0 ? 0 : ratio(static_cast<double>(drops_), static_cast<double>(arrivals)),
            ratio(waits_.sumSeconds(), static_cast<double>(sent_)),
            now < warmup_ ? 0 : std::max(maxQueue_, queueAtWarmup_)};
}

void LinkMeter::finish(Time now, Recorder& recorder) {
    queueChanged(now, queue_);
    const Progress whole = progress(now);
    recorder.scalar(module_, "utilization", whole.utilization);
    recorder.scalar(module_, "lossProbability", whole.lossProbability);
    recorder.scalar(module_, "meanQueue", ratio(queueArea_ / picosecondsPerSecond, Period{warmup_, now}.seconds()));
    recorder.scalar(module_, "maxQueue", static_cast<double>(whole.maxQueue));
    waits_.record(module_, sent_, recorder);
}

}  // namespace rcp
