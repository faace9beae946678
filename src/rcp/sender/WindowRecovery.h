#pragma once

#include <memory>

#include "rcp/base/Parameters.h"
#include "rcp/sender/LossRecovery.h"
#include "rcp/sender/RateReduction.h"
#include "rcp/sender/RetransmissionTimer.h"

namespace rcp {

/// What TCP does however it finds its losses: it keeps to the window, cuts that once for each window of data with a
/// loss or a mark, and has a retransmission timer.
class WindowRecovery : public LossRecovery {
public:
    struct Settings {
        RetransmissionTimer::Settings timer;
        bool reducesProportionally = false;
    };

    void established(const SenderState& state) override;

protected:
    enum class Phase : std::uint8_t { Open, FastRecovery, AfterTimeout };

    explicit WindowRecovery(const Settings& settings)
        : timer_(settings.timer), reducesProportionally_(settings.reducesProportionally) {}

    /// RFC 6298 §2, with one sample per round trip.
    void sampleRtt(Time now, const AckNews& news) {
        if (news.rtt > Time::zero() && now - news.rtt >= lastSample_) {
            timer_.addSample(news.rtt);
            lastSample_ = now;
        }
        timer_.allowFor(news.rtt);
    }

    /// An ACK that echoes a mark does not open the window (RFC 3168 §6.1.2), nor does one that is reducing it.
    void passOn(CongestionControl& control, CongestionControl::Context seen, const AckNews& news) const {
        seen.inRecovery = seen.inRecovery || news.echoesMark || reduction_;
        control.acknowledged(seen, news);
    }

    void endWhatIsOver(Time now, const SenderState& state, CongestionControl& control) {
        if (phase_ != Phase::Open && state.scoreboard.first() >= recoveryEnd_) {
            phase_ = Phase::Open;
            control.recovered(state.context(now));
        }
        if (reduction_ && phase_ == Phase::Open && state.scoreboard.first() >= markedEnd_) {
            reduction_.reset();
        }
    }

    bool owesAnswerTo(const AckNews& news, const SenderState& state) const {
        return news.echoesMark && state.scoreboard.first() > std::max(markedEnd_, recoveryEnd_);
    }

    [[gnu::noinline]] void answerMark(SenderState& state, CongestionControl& control, CongestionControl::Context seen,
                                      const AckNews& news);
    [[gnu::cold, gnu::noinline]] void beginFastRecovery(SenderState& state, CongestionControl& control,
                                                        const CongestionControl::Context& seen);
    /// Call once what is lost has been given up.
    void beginAfterTimeout(SenderState& state, CongestionControl& control, const CongestionControl::Context& seen,
                           bool isCutAlready = false);

    /// No recovery, reduction, pause or timeout bears on what is sent now.
    bool isCalm(Time now) const {
        return phase_ == Phase::Open && !reduction_ && now >= heldUntil_ && now < timer_.deadline();
    }

    bool isCutting(const SenderState& state) const {
        return phase_ == Phase::FastRecovery || (phase_ == Phase::Open && state.scoreboard.first() < markedEnd_);
    }

    /// Call last for each ACK.
    void reduce(const CongestionControl& control, Sequence delivered, Sequence pipe, bool showsProgress) {
        if (reduction_) {
            reduction_->acknowledged(delivered, pipe, windowOf(control), showsProgress);
        }
    }

    void resumeAfterPause(Time now, const SenderState& state, CongestionControl& control) const {
        if (state.scoreboard.empty() && now - lastSend_ > timer_.timeout() && control.window() >= 1) {
            control.resumed();
        }
    }

    /// When the window has room for a segment, unless an ACK comes first. It may be in the past.
    Time opensAt(Time now, const SenderState& state, const CongestionControl& control, Sequence pipe) const {
        if (now < heldUntil_) {
            return heldUntil_;
        }
        const double window = reduction_ ? reduction_->window() : windowOf(control);
        if (window - static_cast<double>(pipe) >= 1) {
            return now;
        }
        return window < 1 && window > 0 && pipe <= 0 ? opensBelowOneSegment(state, window) : never;
    }

    void noteSend(Time now) {
        lastSend_ = now;
        if (reduction_) {
            reduction_->sent();
        }
    }

    RetransmissionTimer timer_;
    Phase phase_ = Phase::Open;
    Sequence recoveryEnd_ = 0;  // RecoveryPoint + 1

private:
    static double windowOf(const CongestionControl& control) {
        const double window = control.window();
        if (std::isnan(window)) {
            refuse("a flow's window is not a number, so it would never send again");
        }
        return window;
    }

    [[gnu::cold, gnu::noinline]] Time opensBelowOneSegment(const SenderState& state, double window) const;
    void beginReduction(Sequence outstanding);

    bool reducesProportionally_;
    std::unique_ptr<RateReduction> reduction_;
    Sequence markedEnd_ = 0;  // What had been sent when a mark last reduced the window.
    Sequence timedOut_ = nothing;
    Time lastSample_ = -never;
    Time lastSend_ = never;
    Time heldUntil_{};  // After a mark at a window of one segment.
};

}  // namespace rcp
