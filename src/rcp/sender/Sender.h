#pragma once

#include "rcp/sender/SenderScheme.h"

namespace rcp {

/// The sending half of a connection: handshake timing, pacing and probes, around a congestion
/// control and a loss recovery. It counts in segments. The engine tells it what arrives, and after
/// each such event calls `poll` until that says to wait.
class Sender {
public:
    struct Step {
        enum class Action : std::uint8_t { SendData, SendProbe, Wait };

        Action action = Action::Wait;
        Sequence sequence = 0;  ///< With SendData. It is a resend if it was given before.
        Time wakeAt = never;    ///< With Wait: poll again then, unless something arrives first.
    };

    explicit Sender(const SenderScheme& scheme);

    /// Call with each SYN, or each SYN-ACK at a passive opener. Returns how long to wait for the answer.
    Time sendSyn(Time now);
    /// The answer came. `header` is all zeros if the packet had none, here and below.
    void establish(Time now, const Header& header);
    void acknowledge(Time now, const Ack& ack, const Header& header);
    /// `newLength` is the next new segment's length on the wire, or 0 if there is none.
    Step poll(Time now, Bytes newLength);

    /// The header for a SYN, a data segment or a probe. The echo is the Receiver's to add.
    Header header() const { return {{}, {}, state_.rttEstimator.smoothed()}; }

    bool isEstablished() const { return established_; }
    /// Everything before this segment is acknowledged.
    Sequence acknowledged() const { return state_.scoreboard.first(); }
    /// The number of segments sent, not counting resends.
    Sequence sent() const { return state_.scoreboard.next(); }
    Sequence inFlight() const { return state_.scoreboard.inFlight(); }
    Time rtt() const { return state_.rtt(); }
    const CongestionControl& control() const { return *control_; }

private:
    Step waitForPacer(Time now, Time readyAt, Time deadline);

    std::unique_ptr<CongestionControl> control_;
    std::unique_ptr<LossRecovery> recovery_;
    SenderState state_;
    Time lastData_{};
    Time lastPacket_{};
    Bytes lastLength_ = 0;
    Time firstSyn_{};
    Time synTimeout_;
    int synCount_ = 0;
    bool established_ = false;
    bool hasHeader_;
    bool probes_;
};

}  // namespace rcp
