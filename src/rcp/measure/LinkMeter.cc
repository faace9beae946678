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
    recorder.scalar(module_, "utilization", ratio(toSeconds(busyBy(now)), seconds));
    recorder.scalar(module_, "lossProbability",
                    arrivals_ == 0 ? 0 : ratio(static_cast<double>(drops_), static_cast<double>(arrivals_)));
    recorder.scalar(module_, "meanQueue", ratio(queueArea_ / picosecondsPerSecond, seconds));
    recorder.scalar(module_, "maxQueue", static_cast<double>(maxQueue_));
}

}  // namespace rcp
