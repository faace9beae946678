#pragma once

#include "rcp/sender/LossRecovery.h"

namespace rcp {

/// The plain RCP sender's recovery, after Dukkipati §6.3.1. It resends a segment once some round
/// trips have passed and either a later one is acknowledged or there is nothing new to send.
/// Loss does not change the rate.
///
/// With `waitsForLast`, a flow that has nothing new to send counts those round trips from its last
/// new segment, as the thesis does. Counted from each segment, flows of equal RTT resend in the very
/// pattern in which they collided, and collide again.
class TimedResend final : public LossRecovery {
public:
    TimedResend(double roundTrips, bool waitsForLast) : roundTrips_(roundTrips), waitsForLast_(waitsForLast) {}

    void acknowledged(Time now, SenderState& state, CongestionControl& control, const AckNews& news) override;
    Choice choose(Time now, SenderState& state, CongestionControl& control, bool hasNewData) override;
    void sending(Time now, SenderState& state, Sequence sequence) override;

private:
    Choice chooseAmongAll(Time now, const SenderState& state, bool hasNewData);
    Sequence longestUnacked(const Scoreboard& scoreboard);

    double roundTrips_;
    bool waitsForLast_;
    bool hasResent_ = false;
    Time lastNew_{};
    Sequence sentOnce_ = 0;  // No unacknowledged segment from here on has been resent.
    Ring<Sequence> resent_;  // In the order of their latest transmissions.
};

}  // namespace rcp
