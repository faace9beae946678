#include "rcp/Registry.h"

#include "rcp/router/RcpRouter.h"
#include "rcp/sender/AimdControl.h"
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

template <typename T>
std::unique_ptr<RouterScheme> router(const Parameters& queue) {
    return std::make_unique<T>(queue);
}

SenderScheme plainRcp(const Parameters& scheme, const Parameters& /*host*/) {
    return {HeaderKind::Rcp, maker<RcpControl>(),
            maker<TimedResend>(scheme.number("resendAfterRtts"), scheme.flag("waitsForLast")), scheme.flag("probes")};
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

std::unique_ptr<RouterScheme> makeRouterScheme(const std::string& name, const Parameters& queue) {
    const std::map<std::string, decltype(&router<RcpRouter>)> routers{
        {"rcp", router<RcpRouter>},
    };
    return lookUp(routers, name)(queue);
}

SenderScheme makeSenderScheme(const std::string& name, const Parameters& scheme, const Parameters& host) {
    const std::map<std::string, decltype(&sack)> senders{
        {"rcp", plainRcp},
        {"sack", sack},
    };
    SenderScheme result = lookUp(senders, name)(scheme, host);
    result.synTimeout = host.time("synTimeout");
    return result;
}

}  // namespace rcp
