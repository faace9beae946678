#pragma once

#include "rcp/sender/LossRecovery.h"
#include "rcp/sender/RetransmissionTimer.h"

namespace rcp {

/// TCP's loss recovery with selective acknowledgements, by RFC 6675, and its response to ECN. Each cursor
/// only moves forward between timeouts, so a segment costs the same whatever the size of the window.
///
/// Without SACK, each duplicate ACK stands for a segment that has arrived.
class TcpRecovery final : public LossRecovery {
public:
    /// Without SACK, what an ACK means that covers only part of what was out when recovery began.
    enum class PartialAck : std::uint8_t {
        ShowsNextLoss,  ///< NewReno, RFC 6582
        EndsRecovery    ///< Reno, RFC 5681 §3.2
    };

    explicit TcpRecovery(const RetransmissionTimer::Settings& timer, PartialAck partialAck = PartialAck::ShowsNextLoss)
        : timer_(timer), partialAck_(partialAck) {}

    void established(const SenderState& state) override;
    void acknowledged(Time now, SenderState& state, CongestionControl& control, const AckNews& news) override;
    Choice choose(Time now, SenderState& state, CongestionControl& control, bool hasNewData) override;
    void sending(Time now, SenderState& state, Sequence sequence) override;

private:
    enum class Phase : std::uint8_t { Open, FastRecovery, AfterTimeout };

    CongestionControl::Context context(Time now, const SenderState& state) const;
    void updateTimer(Time now, const SenderState& state, const AckNews& news);
    void markLosses(Scoreboard& scoreboard);
    void countDuplicates(Scoreboard& scoreboard, const AckNews& news);
    void beginFastRecovery(Time now, SenderState& state, CongestionControl& control);
    void answerMark(Time now, SenderState& state, CongestionControl& control, const AckNews& news);
    Time opensBelowOneSegment(const SenderState& state, double window) const;
    void timeOut(Time now, SenderState& state, CongestionControl& control);
    Sequence nextSegment(const Scoreboard& scoreboard, bool hasNewData, bool mayRescue);

    RetransmissionTimer timer_;
    PartialAck partialAck_;
    Phase phase_ = Phase::Open;
    bool hadPartialAck_ = false;
    bool owesFastRetransmit_ = false;
    bool choseRescue_ = false;
    Sequence lostEnd_ = 0;      // Unacknowledged segments below this are lost.
    Sequence resendFrom_ = 0;   // HighRxt + 1
    Sequence recoveryEnd_ = 0;  // RecoveryPoint + 1
    Sequence rescueAfter_ = 0;  // RescueRxt + 1
    Sequence orderlyEnd_ = 0;   // What had been sent before the first duplicate ACK.
    Sequence duplicates_ = 0;   // Without SACK: segments beyond the gap that have arrived.
    Sequence markedEnd_ = 0;    // What had been sent when a mark last reduced the window.
    Sequence timedOut_ = nothing;
    Time lastSample_ = -never;
    Time lastSend_ = never;
    Time heldUntil_{};  // After a mark at a window of one segment.
};

}  // namespace rcp
