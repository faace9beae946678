#include "rcp/measure/LinkMeter.h"

namespace rcp {

void LinkMeter::sample(Time now, Recorder& recorder) {
    if (now <= warmup_) {
        return;
    }
    const Period since{std::max(lastSample_, warmup_), now};
    recorder.sample(module_, "queueLength", now, static_cast<double>(queue_));
    recorder.sample(module_, "busyShare", now, ratio(toSeconds(busyBy(now) - busyAtLastSample_), since.seconds()));
    lastSample_ = now;
    busyAtLastSample_ = busyBy(now);
}

void LinkMeter::finish(Time now, Recorder& recorder) {
    queueChanged(now, queue_);
    const double seconds = Period{warmup_, now}.seconds();
    // Not every queue type tells of arrivals, but each arrival is dropped, sent or still waiting.
    const std::int64_t arrivals = drops_ + sent_ + queue_ - queueAtWarmup_;
    recorder.scalar(module_, "utilization", ratio(toSeconds(busyBy(now)), seconds));
    recorder.scalar(module_, "lossProbability",
                    arrivals == 0 ? 0 : ratio(static_cast<double>(drops_), static_cast<double>(arrivals)));
    recorder.scalar(module_, "meanQueue", ratio(queueArea_ / picosecondsPerSecond, seconds));
    recorder.scalar(module_, "maxQueue", static_cast<double>(maxQueue_));
}

}  // namespace rcp
