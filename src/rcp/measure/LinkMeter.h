#pragma once

#include "rcp/measure/WaitingTimes.h"
#include "rcp/traffic/TracePlayer.h"

namespace rcp {

/// Measures one direction of a link and the queue that feeds it. Times must not run backwards.
class LinkMeter {
public:
    /// The results so far, without the warm-up period.
    struct Progress {
        std::int64_t drops = 0;
        double utilization = NAN;
        double lossProbability = NAN;
        double meanQueueingDelay = NAN;
        std::int64_t maxQueue = 0;
    };

    LinkMeter(std::string module, Time warmup) : warmup_(warmup), changed_(warmup), module_(std::move(module)) {}

    /// Utilization is then the share of the trace's bytes that is used. The player must outlive this.
    void follow(const TracePlayer& trace) { trace_ = &trace; }

    void dropped(Time now) { drops_ += now >= warmup_ ? 1 : 0; }

    /// The packets that wait, without the one on the link.
    void queueChanged(Time now, std::int64_t packets) {
        if (now < warmup_) {
            queueAtWarmup_ = packets;
        } else {
            queueArea_ += static_cast<double>(queue_) * static_cast<double>((now - changed_).count());
            maxQueue_ = std::max(maxQueue_, packets);
            changed_ = now;
        }
        queue_ = packets;
    }

    /// A packet starts onto the link after this long in the queue. One that did not wait need not be told of.
    void waited(Time now, Time wait) {
        if (wait > Time::zero() && now >= warmup_) {
            waits_.add(wait);
        }
    }

    /// In place of `transmitting`, once the trace has taken the packet.
    void sentByTrace(Time now) {
        sent_ += now >= warmup_ ? 1 : 0;
        usedAtWarmup_ = now >= warmup_ ? usedAtWarmup_ : trace_->usedBefore(warmup_);
    }

    void transmitting(Time now, Time duration) {
        busyUntil_ = now + duration;
        if (now < warmup_) {
            busy_ += std::max(busyUntil_ - warmup_, Time::zero());
        } else {
            ++sent_;
            busy_ += duration;
        }
    }

    /// The packet on the link now takes this much longer. One that is held, for ever, does not keep the link busy.
    void retimed(Time now, Time left) {
        const auto counted = [&] { return std::max(busyUntil_ - std::max(now, warmup_), Time::zero()); };
        busy_ -= counted();
        busyUntil_ = left == never ? now : now + left;
        busy_ += counted();
    }

    Progress progress(Time now) const;
    void sample(Time now, Recorder& recorder);
    void finish(Time now, Recorder& recorder);

private:
    Time busyBy(Time now) const { return busy_ - std::max(busyUntil_ - now, Time::zero()); }
    Bytes usedBy(Time now) const { return trace_->usedBefore(now) - usedAtWarmup_; }
    double offeredIn(Period period) const;
    void sampleTrace(Period since, Recorder& recorder);

    // What each packet needs comes first.
    Time warmup_;
    std::int64_t sent_ = 0;
    std::int64_t queue_ = 0;
    std::int64_t maxQueue_ = 0;
    double queueArea_ = 0;  // packets × picoseconds
    Time changed_;          // Or the end of the warm-up, if that is later.
    Time busy_{};
    Time busyUntil_{};
    WaitingTimes waits_;
    std::string module_;
    std::int64_t queueAtWarmup_ = 0;
    std::int64_t drops_ = 0;
    Time lastSample_{};
    Time busyAtLastSample_{};
    const TracePlayer* trace_ = nullptr;
    Bytes usedAtWarmup_ = 0;
    Bytes usedAtLastSample_ = 0;  // Since the warm-up.
};

}  // namespace rcp
