#pragma once

#include "rcp/sender/WindowRecovery.h"

namespace rcp {

/// TCP's loss recovery with selective acknowledgements, by RFC 6675. Each cursor only moves forward between
/// timeouts, so a segment costs the same whatever the size of the window.
///
/// Without SACK, each duplicate ACK stands for a segment that has arrived.
class TcpRecovery final : public WindowRecovery {
public:
    /// Without SACK, what an ACK means that covers only part of what was out when recovery began.
    enum class PartialAck : std::uint8_t {
        ShowsNextLoss,  ///< NewReno, RFC 6582
        EndsRecovery    ///< Reno, RFC 5681 §3.2
    };

    explicit TcpRecovery(const Settings& settings, PartialAck partialAck = PartialAck::ShowsNextLoss)
        : WindowRecovery(settings), partialAck_(partialAck) {}

    void acknowledged(Time now, SenderState& state, CongestionControl& control, const AckNews& news) override;
    Choice choose(Time now, SenderState& state, CongestionControl& control, bool hasNewData) override;
    void sending(Time now, SenderState& state, Sequence sequence) override;

private:
    CongestionControl::Context context(Time now, const SenderState& state) const;
    Choice chooseInGeneral(Time now, SenderState& state, CongestionControl& control, bool hasNewData);
    void updateTimer(Time now, const SenderState& state, const AckNews& news);
    void markLosses(Time now, SenderState& state, CongestionControl& control);
    void countDuplicates(Time now, SenderState& state, CongestionControl& control, const AckNews& news);
    void timeOut(Time now, SenderState& state, CongestionControl& control);
    Sequence nextSegment(const Scoreboard& scoreboard, bool hasNewData, bool mayRescue);

    PartialAck partialAck_;
    bool hadPartialAck_ = false;
    bool owesFastRetransmit_ = false;
    bool choseRescue_ = false;
    Sequence lostEnd_ = 0;      // Unacknowledged segments below this are lost.
    Sequence resendFrom_ = 0;   // HighRxt + 1
    Sequence rescueAfter_ = 0;  // RescueRxt + 1
    Sequence orderlyEnd_ = 0;   // What had been sent before the first duplicate ACK.
    Sequence duplicates_ = 0;   // Without SACK: segments beyond the gap that have arrived.
};

}  // namespace rcp
