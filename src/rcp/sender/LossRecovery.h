#pragma once

#include "rcp/sender/CongestionControl.h"
#include "rcp/sender/RttEstimator.h"

namespace rcp {

/// What a Sender shares with its loss recovery.
struct SenderState {
    Scoreboard scoreboard;
    RttEstimator rttEstimator;
    /// From the first SYN to its answer. If the SYN was resent, this only bounds the RTT from above.
    Time handshakeTime{};
    Bytes segmentLength = 0;
    TcpOptions options;
    /// The next new segment tells the receiver that the window was reduced (RFC 3168 §6.1.2).
    bool owesCwr = false;
    /// The retransmission timer has expired since a segment was last sent.
    bool hasTimedOut = false;
    /// Until then it counts as held back by its host.
    Time heldUntil{};

    Time rtt() const { return rttEstimator.hasSample() ? rttEstimator.smoothed() : handshakeTime; }
    CongestionControl::Context context(Time now) const {
        return {now,
                rtt(),
                scoreboard.next() - scoreboard.first(),
                false,
                segmentLength,
                scoreboard.next(),
                rttEstimator.hasSample(),
                false,
                now < heldUntil};
    }
};

/// Decides which segment goes next: a lost one, a new one, or none. Pacing is the Sender's job.
class LossRecovery {
public:
    static constexpr Sequence nothing = -1;

    struct Choice {
        Sequence sequence = nothing;
        Time deadline = never;  ///< When to ask again even if nothing arrives.
    };

    virtual ~LossRecovery() = default;

    virtual void established(const SenderState& /*state*/) {}
    /// The scoreboard already holds the news, which are empty for a duplicate ACK without SACK. Passes them on to
    /// `control`.
    virtual void acknowledged(Time now, SenderState& state, CongestionControl& control, const AckNews& news) = 0;
    /// Acts on timers that have expired, but commits to nothing: the pacer may still hold the segment.
    virtual Choice choose(Time now, SenderState& state, CongestionControl& control, bool hasNewData) = 0;
    /// The latest choice is being sent. The scoreboard does not show that yet.
    virtual void sending(Time now, SenderState& state, Sequence sequence) = 0;
};

}  // namespace rcp
