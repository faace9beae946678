#pragma once

#include <limits>

#include "rcp/base/Wire.h"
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
    };

    virtual ~CongestionControl() = default;

    virtual double window() const { return unlimited; }
    /// Zero sends as fast as the window allows.
    virtual Rate pacingRate() const { return {}; }
    virtual Fallback fallback() const { return Fallback::None; }

    /// The handshake is done. Any feedback that it brought has been given already.
    virtual void established(const Context& /*context*/, bool /*synWasResent*/) {}
    /// Throws InputError if the scheme cannot send data over this path.
    virtual void checkReady() const {}
    /// A congestion header arrived.
    virtual void feedback(const Context& /*context*/, const Header& /*header*/) {}
    virtual void acknowledged(const Context& /*context*/, const AckNews& /*news*/) {}
    /// Acknowledgements showed a loss. This comes once for each window of data.
    virtual void lost(const Context& /*context*/) {}
    /// The retransmission timer expired; `again` if it had for the same segment before.
    virtual void timedOut(const Context& /*context*/, bool /*again*/) {}
    /// New data follows a pause of more than the retransmission timeout.
    virtual void resumed() {}
};

}  // namespace rcp
