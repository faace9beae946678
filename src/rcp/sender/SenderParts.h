#pragma once

#include "rcp/sender/RackRecovery.h"
#include "rcp/sender/SenderScheme.h"
#include "rcp/sender/TcpRecovery.h"
#include "rcp/sender/UnusedHooks.h"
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
    return [=] {
        auto made = std::make_unique<T>(arguments...);
        if constexpr (std::is_base_of_v<CongestionControl, T>) {
            UnusedHooks::note(*made);
        }
        return made;
    };
}

/// With TCP's loss recovery.
template <typename Control, typename... Arguments>
SenderScheme overTcp(const SenderInput& given, const HeaderFormat* format, Arguments... arguments) {
    SenderScheme result;
    result.format = format;
    result.makeControl = maker<Control>(arguments...);
    result.makeRecovery = maker<TcpRecovery>(WindowRecovery::Settings{RetransmissionTimer::Settings::of(given.host)});
    return result;
}

inline WindowRecovery::Settings recoverySettings(const SenderInput& given) {
    return {RetransmissionTimer::Settings::of(given.host), given.scheme.hasFlag("prr")};
}

/// One whose NED type extends TcpSenderBase.
template <typename Control, typename... Arguments>
SenderScheme withTcpOptions(const SenderInput& given, Arguments... arguments) {
    const Parameters& own = given.scheme;
    SenderScheme result;
    result.makeControl = maker<Control>(arguments...);
    result.options = {own.flag("sack"), own.hasFlag("ecn")};
    if (!own.hasFlag("rack")) {
        result.makeRecovery = maker<TcpRecovery>(recoverySettings(given));
    } else if (result.options.sack) {
        result.makeRecovery = maker<RackRecovery>(recoverySettings(given));
        result.forgivesOneSyn = true;
    } else {
        throw InputError("rack works only with sack");
    }
    result.ackDelay = own.flag("delayedAcks") ? own.time("ackDelay") : Time::zero();
    result.quickAcks = own.has("quickAcks") ? static_cast<int>(own.integer("quickAcks")) : 0;
    return result;
}

/// One whose NED type extends TcpFamilySender.
template <typename Control, typename... Arguments>
SenderScheme tcpFamily(const SenderInput& given, Arguments... arguments) {
    return withTcpOptions<Control>(given, WindowControl::Start(given.scheme, given.host), arguments...);
}

/// Likewise, for a control that takes a struct `Settings`, made from the scheme's parameters.
template <typename Control>
SenderScheme tcpWithSettings(const SenderInput& given) {
    return tcpFamily<Control>(given, typename Control::Settings(given.scheme));
}

/// The same protocol, with a recovery that the first partial ACK ends, unless it has RACK.
inline SenderScheme withRenoRecovery(const SenderInput& given, SenderScheme scheme) {
    if (!given.scheme.hasFlag("rack")) {
        scheme.makeRecovery = maker<TcpRecovery>(recoverySettings(given), TcpRecovery::PartialAck::EndsRecovery);
    }
    return scheme;
}

using SenderFactory = SenderScheme (*)(const SenderInput&);

}  // namespace rcp
