#pragma once

#include <limits>

#include "rcp/base/Wire.h"
#include "rcp/header/HeaderFormat.h"
#include "rcp/sender/Scoreboard.h"

namespace rcp {

/// Why a flow fell back to TCP. The values are recorded in results.
enum class Fallback : std::uint8_t { None, NoRate, Rtt, Loss };

/// One flow's congestion control. Events go in; a window and a pacing rate come out.
/// Windows count segments.
class CongestionControl {
public:
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    /// What a scheme may know when an event happens.
    struct Context {
        Time now{};
        Time rtt{};           ///< Smoothed; an upper bound until there is a sample.
        Sequence flight = 0;  ///< FlightSize of RFC 5681, without limited transmit.
        bool inRecovery = false;
        Bytes segmentLength = 0;  ///< Of a full one, on the wire.
        Sequence sent = 0;        ///< Segments so far, without resends.
        bool hasRttSample = false;
        bool isMark = false;         ///< In `marked`, and so in a `lost` that stands in for it.
        bool waitedForHost = false;  ///< In the last RTT, its own host's link has held it back.
        Sequence inFlight = 0;       ///< Thought to be in the network: the "pipe" of RFC 6675.
    };

    /// One that is being sent.
    struct Segment {
        bool isResend = false;
        Sequence waiting = 0;  ///< The new segments that could be sent now, with this one if it is new.
    };

    virtual ~CongestionControl() = default;

    /// Below one, a single segment goes out every RTT / window, given TCP's loss recovery.
    virtual double window() const { return unlimited; }
    /// Zero sends as fast as the window allows.
    virtual Rate pacingRate() const { return {}; }
    /// For a scheme that varies its gaps on purpose, the rate that they average.
    virtual Rate meanRate() const { return pacingRate(); }
    /// How long to hold a segment that the pacer had ready, and that had to wait for the window.
    virtual Time delayAfterWait(const Context& /*context*/) { return {}; }
    /// For a SYN, a data segment or a probe. The echo is the Receiver's to add.
    virtual Header header(const Context& /*context*/) const { return {}; }
    virtual Fallback fallback() const { return Fallback::None; }
    /// With ECN, whether segments carry ECT(1) instead of ECT(0).
    virtual bool usesEct1() const { return false; }
    /// Whether AckNews is to have `whenSent`, which costs memory for each segment that is out. It is asked once.
    virtual bool samplesDelivery() const { return false; }
    /// Whether `lost` is to come even for a window of data that `marked` has come for.
    virtual bool takesLossAfterMark() const { return false; }
    /// When `timerExpired` is due.
    Time timerAt() const { return timerAt_; }

    /// The handshake is done. Any feedback that it brought has been given already.
    virtual void established(const Context& /*context*/, bool /*synWasResent*/) {}
    /// Throws InputError if the scheme cannot send data over this path.
    virtual void checkReady() const {}
    /// A congestion header arrived.
    virtual void feedback(const Context& /*context*/, const Header& /*header*/) {}
    /// The pacing rate after this sets the gap to the next segment.
    virtual void sending(const Context& /*context*/, const Segment& /*segment*/) {}
    virtual void acknowledged(const Context& /*context*/, const AckNews& /*news*/) {}
    /// Acknowledgements showed a loss. This or `marked` comes once for each window of data.
    virtual void lost(const Context& /*context*/) {}
    /// They echoed an ECN mark.
    virtual void marked(const Context& context) { lost(context); }
    /// With `samplesDelivery`, this comes for each transmission that is given up, before `lost` or `timedOut`.
    virtual void segmentLost(const Context& /*context*/, Sequence /*sequence*/, const Delivery& /*whenSent*/) {}
    /// All that was out at a loss or a timeout has been acknowledged.
    virtual void recovered(const Context& /*context*/) {}
    /// The retransmission timer expired; `again` if it had for the same segment before, or with RACK in a recovery.
    virtual void timedOut(const Context& /*context*/, bool /*again*/) {}
    /// Acknowledgements showed that it need not have. `recovered` follows.
    virtual void timeoutUndone(const Context& /*context*/) {}
    /// New data follows a pause of more than the retransmission timeout.
    virtual void resumed() {}
    /// The time given to `setTimer` has come.
    virtual void timerExpired(const Context& /*context*/) {}

protected:
    /// There is one timer, which runs once the handshake is done. `never` stops it.
    void setTimer(Time at) { timerAt_ = at; }

private:
    friend class Sender;
    friend struct UnusedHooks;

    Time timerAt_ = never;
    // Whether these may be overridden. A call costs most of what a packet does if it needs a Context.
    bool paces_ = true;
    bool delays_ = true;
    bool hearsSending_ = true;
    bool hearsAcks_ = true;
    bool hasPlainWindow_ = false;  // It is a WindowControl, with that one's `window`.
};

}  // namespace rcp
