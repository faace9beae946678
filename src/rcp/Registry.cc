#include "rcp/Registry.h"

#include "rcp/router/CoexistenceRouter.h"
#include "rcp/router/RcpRouter.h"
#include "rcp/sender/AimdControl.h"
#include "rcp/sender/RTcpControl.h"
#include "rcp/sender/RcpControl.h"
#include "rcp/sender/SackRecovery.h"
#include "rcp/sender/TimedResend.h"

namespace rcp {
namespace {

/// A function that makes a T from these arguments each time that it is called.
template <typename T, typename... Arguments>
auto maker(Arguments... arguments) {
    return [=] { return std::make_unique<T>(arguments...); };
}

/// Passes the random numbers on to a scheme that takes them.
template <typename T>
std::unique_ptr<RouterScheme> router(const Parameters& queue, [[maybe_unused]] const Random& random) {
    if constexpr (std::is_constructible_v<T, Parameters, Random>) {
        return std::make_unique<T>(queue, random);
    } else {
        return std::make_unique<T>(queue);
    }
}

std::uint8_t trafficClassOf(const Parameters& scheme) {
    return static_cast<std::uint8_t>(scheme.integer("trafficClass"));
}

SenderScheme plainRcp(const Parameters& scheme, const Parameters& /*host*/) {
    return {HeaderKind::Rcp, maker<RcpControl>(scheme.rate("cheatRate")),
            maker<TimedResend>(scheme.number("resendAfterRtts"), scheme.flag("waitsForLast")), scheme.flag("probes"),
            trafficClassOf(scheme)};
}

SenderScheme rTcp(const Parameters& scheme, const Parameters& host) {
    const auto rule = scheme.flag("fallback") ? std::optional(FallbackRule::Settings(scheme)) : std::nullopt;
    return {HeaderKind::Rcp, maker<RTcpControl>(rule, host.number("initialWindow")),
            maker<SackRecovery>(host.time("minRto")), scheme.flag("probes"), trafficClassOf(scheme)};
}

SenderScheme cbr(const Parameters& /*scheme*/, const Parameters& /*host*/) {
    SenderScheme result;
    result.isDatagram = true;
    return result;
}

SenderScheme sack(const Parameters& /*scheme*/, const Parameters& host) {
    return {HeaderKind::None, maker<AimdControl>(host.number("initialWindow")),
            maker<SackRecovery>(host.time("minRto"))};
}

template <typename Table>
auto lookUp(const Table& table, const std::string& name) {
    const auto found = table.find(name);
    if (found == table.end()) {
        throw InputError("no scheme is registered as '" + name + "'");
    }
    return found->second;
}

}  // namespace

std::unique_ptr<RouterScheme> makeRouterScheme(const std::string& name, const Parameters& queue, const Random& random) {
    const std::map<std::string, decltype(&router<RcpRouter>)> routers{
        {"rcp", router<RcpRouter>},
        {"coexistence", router<CoexistenceRouter>},
    };
    return lookUp(routers, name)(queue, random);
}

SenderScheme makeSenderScheme(const std::string& name, const Parameters& scheme, const Parameters& host) {
    const std::map<std::string, decltype(&sack)> senders{
        {"rcp", plainRcp},
        {"r-tcp", rTcp},
        {"sack", sack},
        {"cbr", cbr},
    };
    SenderScheme result = lookUp(senders, name)(scheme, host);
    result.synTimeout = host.time("synTimeout");
    result.synBackoff = host.number("synBackoff");
    return result;
}

}  // namespace rcp
