#pragma once

#include <utility>

#include "rcp/base/Prefetch.h"
#include "rcp/sender/Pacer.h"
#include "rcp/sender/ProbeSchedule.h"
#include "rcp/sender/SenderScheme.h"

namespace rcp {

/// In a Testbed, so many data packets of one flow may wait at its host's link. The flow then waits until one is sent,
/// so flows take turns. Linux's TCP Small Queues allow no fewer.
constexpr int packetsWaitingAtHost = 2;

/// A sender's state, for those who watch it.
struct SenderReading {
    double window = 0;  ///< Infinite if it has none.
    Rate rate;          ///< Zero if it does not pace.
    Time rtt{};
};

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
        Ecn ecn = Ecn::NotCapable;
        bool windowWasReduced = false;  ///< CWR
        bool followsTimeout = false;
        bool usesEct1 = false;
    };

    /// Of no connection.
    Sender() = default;
    explicit Sender(const SenderScheme& scheme);

    /// Call with each SYN, or each SYN-ACK at a passive opener. Returns how long to wait for the answer.
    Time sendSyn(Time now);
    /// The answer came. `segmentLength` is that of a full segment on the wire.
    void establish(Time now, const Header& header, Bytes segmentLength, TcpOptions options = {});
    void acknowledge(Time now, const Ack& ack, const Header& header);
    /// `newLength` is the next new segment's length on the wire, or 0 if there is none.
    /// `waiting` is the number of new segments that could be sent now.
    Step poll(Time now, Bytes newLength, Sequence waiting);

    /// In place of `poll`, while a host's queue has as many of its packets as it may.
    void waitForHost(Time now) { heldSince_ = std::min(heldSince_, now); }

    /// The header for a SYN, a data segment or a probe. The echo is the Receiver's to add.
    Header header(Time now) const { return hasHeader_ ? control_->header(state_.context(now)) : Header(); }

    /// Why the flow fell back to TCP, given once, and only after it has sent data.
    Fallback takeFallback() {
        return fallback_ == Fallback::None || sent() == 0 || std::exchange(fallbackTaken_, true) ? Fallback::None
                                                                                                 : fallback_;
    }

    bool exists() const { return control_ != nullptr; }
    bool isEstablished() const { return established_; }
    /// Everything before this segment is acknowledged.
    Sequence acknowledged() const { return state_.scoreboard.first(); }
    /// The number of segments sent, not counting resends.
    Sequence sent() const { return state_.scoreboard.next(); }
    Sequence inFlight() const { return state_.scoreboard.inFlight(); }
    Time rtt() const { return state_.rtt(); }
    SenderReading reading() const { return {control_->window(), control_->meanRate(), rtt()}; }
    const CongestionControl& control() const { return *control_; }
    /// Those that lie outside this object.
    [[gnu::always_inline]] void prefetchParts() const {
        prefetch(control_.get());
        prefetch(recovery_.get(), 2 * cacheLine);
        state_.scoreboard.prefetch();
    }

private:
    void expireTimer(Time now);
    void followRate(Time now);
    Step send(Time now, Sequence sequence, Bytes length, Sequence waiting);
    Step waitForPacer(Time now, Time deadline);
    Step waitUntil(Time now, Time deadline) const;
    void countMarks(std::int32_t markedBytes, AckNews& news);

    std::unique_ptr<CongestionControl> control_;
    std::unique_ptr<LossRecovery> recovery_;
    SenderState state_;
    Pacer pacer_;
    ProbeSchedule probes_{0};
    Time heldSince_ = never;        // By its host, with no poll since.
    std::int32_t markedBytes_ = 0;  // The receiver's count, as far as the control has heard of it.
    bool established_ = false;
    bool hasHeader_ = false;
    bool forgivesOneSyn_ = false;
    bool wasBlocked_ = false;
    Fallback fallback_ = Fallback::None;
    bool fallbackTaken_ = false;
    int synCount_ = 0;  // From here on, only the handshake needs them.
    Time firstSyn_{};
    Time synTimeout_{};
    Time longestSynTimeout_{};
    double synBackoff_ = 1;
};

}  // namespace rcp
