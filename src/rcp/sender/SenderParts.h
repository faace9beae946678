#pragma once

#include "rcp/sender/SenderScheme.h"
#include "rcp/sender/TcpRecovery.h"
#include "rcp/sender/WindowControl.h"

// Puts a congestion control and a loss recovery together as a protocol.
namespace rcp {

/// What a sender scheme is made from.
struct SenderInput {
    const Parameters& scheme;  ///< Those of its NED type.
    const Parameters& host;    ///< What all protocols share: the timers, initialWindow and rate, as in ned/RcpTcp.ned.
    const Random& random;
};

/// A function that makes a T from these arguments each time that it is called.
template <typename T, typename... Arguments>
auto maker(Arguments... arguments) {
    return [=] { return std::make_unique<T>(arguments...); };
}

/// With TCP's loss recovery.
template <typename Control, typename... Arguments>
SenderScheme overTcp(const SenderInput& given, const HeaderFormat* format, Arguments... arguments) {
    SenderScheme result;
    result.format = format;
    result.makeControl = maker<Control>(arguments...);
    result.makeRecovery = maker<TcpRecovery>(RetransmissionTimer::Settings::of(given.host));
    return result;
}

/// One whose NED type extends TcpFamilySender.
template <typename Control, typename... Arguments>
SenderScheme tcpFamily(const SenderInput& given, Arguments... arguments) {
    SenderScheme result =
        overTcp<Control>(given, nullptr, WindowControl::Start(given.scheme, given.host), arguments...);
    result.options = {given.scheme.flag("sack"), given.scheme.flag("ecn")};
    result.ackDelay = given.scheme.flag("delayedAcks") ? given.scheme.time("ackDelay") : Time::zero();
    return result;
}

/// Likewise, for a control that takes a struct `Settings`, made from the scheme's parameters.
template <typename Control>
SenderScheme tcpWithSettings(const SenderInput& given) {
    return tcpFamily<Control>(given, typename Control::Settings(given.scheme));
}

/// The same protocol, with a recovery that the first partial ACK ends.
inline SenderScheme withRenoRecovery(const SenderInput& given, SenderScheme scheme) {
    scheme.makeRecovery =
        maker<TcpRecovery>(RetransmissionTimer::Settings::of(given.host), TcpRecovery::PartialAck::EndsRecovery);
    return scheme;
}

using SenderFactory = SenderScheme (*)(const SenderInput&);

}  // namespace rcp
