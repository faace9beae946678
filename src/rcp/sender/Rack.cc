#include "rcp/sender/Rack.h"

#include <algorithm>

namespace rcp {

void Rack::sent(Time now, Sequence sequence) {
    const bool sharesInstant = !out_.empty() && out_[out_.size() - 1].at == now;
    const Sequence rank = sharesInstant ? std::max(sequence, out_[out_.size() - 1].rank) : sequence;
    out_.push({now, rank, sequence});
}

void Rack::established(const SenderState& state) {
    minRtt_ = state.rttEstimator.hasSample() ? state.rtt() : never;
}

void Rack::acknowledged(Time now, const AckNews& news) {
    if (news.rtt > Time::zero()) {
        minRtt_ = std::min(minRtt_, news.rtt);
    }
    // An answer that comes sooner than any could is that of an earlier transmission.
    if (now - news.sentAt >= minRtt_ || minRtt_ == never) {
        rtt_ = now - news.sentAt;
        newestDelivered_ = std::max(newestDelivered_, {news.sentAt, news.newest});
    }
}

Rack::Found Rack::detectLosses(Time now, SenderState& state, CongestionControl& control, bool isRecovering) {
    const Scoreboard& scoreboard = state.scoreboard;
    const bool isHasty = isRecovering || scoreboard.thirdHighestAcked() > scoreboard.first();
    const Time patience = rtt_ + (isHasty ? Time::zero() : std::min(minRtt_ / 4, state.rtt()));
    Found found;
    for (; !out_.empty(); out_.pop()) {
        if (const Transmission oldest = out_.front(); isOut(scoreboard, oldest)) {
            if (!(oldest < newestDelivered_) || now < oldest.at + patience) {
                break;
            }
            giveUp(now, state, control, oldest.sequence);
            found = {true, found.resend || scoreboard[oldest.sequence].resent};
        }
    }
    deadline_ = never;
    for (std::size_t later = 0; later < out_.size() && out_[later] < newestDelivered_; ++later) {
        deadline_ = isOut(scoreboard, out_[later]) ? out_[later].at + patience : deadline_;
    }
    return found;
}

void Rack::timeOut(Time now, SenderState& state, CongestionControl& control) {
    giveUp(now, state, control, state.scoreboard.first());
    for (; !out_.empty() && out_.front().at + rtt_ <= now; out_.pop()) {
        if (isOut(state.scoreboard, out_.front())) {
            giveUp(now, state, control, out_.front().sequence);
        }
    }
    deadline_ = never;
}

void Rack::undo(Scoreboard& scoreboard, const AckNews& news) {
    std::vector<Transmission> all;
    for (Sequence gap = scoreboard.first(); gap < scoreboard.next(); gap = scoreboard.firstUnacked(gap + 1)) {
        scoreboard.unmarkLost(gap);
        all.push_back({scoreboard[gap].sentAt, gap, gap});
    }
    std::sort(all.begin(), all.end());
    out_.pop(out_.size());
    for (const Transmission& each : all) {
        out_.push(each);
    }
    newestDelivered_ = {news.sentAt, news.newest};
}

Sequence Rack::firstLost(const Scoreboard& scoreboard) {
    while (!lost_.empty() && (scoreboard.isAcked(lost_.top()) || scoreboard[lost_.top()].copies > 0)) {
        lost_.pop();
    }
    return lost_.empty() ? LossRecovery::nothing : lost_.top();
}

bool Rack::isOut(const Scoreboard& scoreboard, const Transmission& transmission) {
    if (scoreboard.isAcked(transmission.sequence)) {
        return false;
    }
    const Scoreboard::Segment& segment = scoreboard[transmission.sequence];
    return segment.copies > 0 && segment.sentAt == transmission.at;
}

// After a tail loss probe two copies are out.
[[gnu::noinline]] void Rack::giveUp(Time now, SenderState& state, CongestionControl& control, Sequence sequence) {
    while (state.scoreboard[sequence].copies > 0) {
        state.giveUp(now, control, sequence);
    }
    lost_.push(sequence);
}

}  // namespace rcp
