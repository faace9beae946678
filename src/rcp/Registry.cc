#include "rcp/Registry.h"

#include "rcp/edge/Remarker.h"
#include "rcp/edge/VirtualAvq.h"
#include "rcp/header/XcpFields.h"
#include "rcp/router/AvqRouter.h"
#include "rcp/router/BlueRouter.h"
#include "rcp/router/ChokeRouter.h"
#include "rcp/router/CoexistenceRouter.h"
#include "rcp/router/ExpeditingRouter.h"
#include "rcp/router/JetMaxRouter.h"
#include "rcp/router/PiqiRouter.h"
#include "rcp/router/RcpRouter.h"
#include "rcp/router/RedRouter.h"
#include "rcp/router/XcpRouter.h"
#include "rcp/sender/AimdControl.h"
#include "rcp/sender/BandwidthEstimator.h"
#include "rcp/sender/BinomialControl.h"
#include "rcp/sender/CubicControl.h"
#include "rcp/sender/FastControl.h"
#include "rcp/sender/HighSpeedControl.h"
#include "rcp/sender/JetMaxControl.h"
#include "rcp/sender/PiqiControl.h"
#include "rcp/sender/RTcpControl.h"
#include "rcp/sender/RapidControl.h"
#include "rcp/sender/RcpControl.h"
#include "rcp/sender/SenderParts.h"
#include "rcp/sender/TimedResend.h"
#include "rcp/sender/XcpControl.h"

namespace rcp {
namespace {

/// Passes the random numbers on to a scheme that takes them.
template <typename T>
std::unique_ptr<RouterScheme> router(const Parameters& queue, [[maybe_unused]] const Random& random) {
    if constexpr (std::is_constructible_v<T, Parameters, Random>) {
        return std::make_unique<T>(queue, random);
    } else {
        return std::make_unique<T>(queue);
    }
}

template <typename Control>
SenderScheme tcpWithSettings(const SenderInput& given) {
    return tcpFamily<Control>(given, typename Control::Settings(given.scheme));
}

std::uint8_t trafficClassOf(const SenderInput& given) {
    return static_cast<std::uint8_t>(given.scheme.integer("trafficClass"));
}

auto timedResend(const Parameters& scheme) {
    return maker<TimedResend>(scheme.number("resendAfterRtts"), scheme.flag("waitsForLast"));
}

SenderScheme plainRcp(const SenderInput& given) {
    const Parameters& scheme = given.scheme;
    SenderScheme result =
        overTcp<RcpControl>(given, &RcpFields::format, scheme.rate("cheatRate"), trafficClassOf(given));
    result.makeRecovery = timedResend(scheme);
    return result;
}

SenderScheme fixed(const SenderInput& given) {
    if (given.host.rate("rate").isZero()) {
        throw InputError("fixed flows need a rate above 0bps");
    }
    SenderScheme result = overTcp<RcpControl>(given, &RcpFields::format, given.host.rate("rate"), std::uint8_t{0});
    result.makeRecovery = timedResend(given.scheme);
    return result;
}

SenderScheme rTcp(const SenderInput& given) {
    const auto rule =
        given.scheme.flag("fallback") ? std::optional(FallbackRule::Settings(given.scheme)) : std::nullopt;
    return overTcp<RTcpControl>(given, &RcpFields::format, rule, given.host.number("initialWindow"),
                                trafficClassOf(given));
}

SenderScheme withRenoRecovery(const SenderInput& given, SenderScheme scheme) {
    scheme.makeRecovery =
        maker<TcpRecovery>(RetransmissionTimer::Settings::of(given.host), TcpRecovery::PartialAck::EndsRecovery);
    return scheme;
}

SenderScheme reno(const SenderInput& given) {
    return withRenoRecovery(given, tcpFamily<AimdControl>(given));
}

SenderScheme binomial(const SenderInput& given) {
    const SenderScheme result = tcpFamily<BinomialControl>(given, BinomialControl::Settings(given.scheme),
                                                           std::make_shared<Random>(given.random));
    return given.scheme.flag("renoRecovery") ? withRenoRecovery(given, result) : result;
}

SenderScheme xcp(const SenderInput& given) {
    return overTcp<XcpControl>(given, &XcpFields::format, given.host.number("initialWindow"));
}

SenderScheme jetMax(const SenderInput& given) {
    return overTcp<JetMaxControl>(given, &JetMaxFields::format, JetMaxControl::Settings(given.scheme, given.host));
}

SenderScheme piqi(const SenderInput& given) {
    return overTcp<PiqiControl>(given, &PiqiFields::format, PiqiControl::Settings(given.scheme, given.host));
}

SenderScheme rapid(const SenderInput& given) {
    SenderScheme result = overTcp<RapidControl>(given, &RapidFields::format, RapidControl::Settings(given.scheme));
    result.makeEcho = [settings = BandwidthEstimator::Settings(given.scheme)] {
        return makeEcho<RapidFields, BandwidthEstimator>(settings);
    };
    return result;
}

SenderScheme cbr(const SenderInput& given) {
    SenderScheme result;
    result.makeDatagrams = [scheme = given.scheme, random = given.random]() mutable {
        return OnOffSchedule(scheme, random.fork());
    };
    return result;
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
        {"rcp", router<RcpRouter>},       {"coexistence", router<CoexistenceRouter>},
        {"red", router<RedRouter>},       {"xcp", router<XcpRouter>},
        {"jetmax", router<JetMaxRouter>}, {"piqi", router<PiqiRouter>},
        {"blue", router<BlueRouter>},     {"choke", router<ChokeRouter>},
        {"avq", router<AvqRouter>},       {"expediting", router<ExpeditingRouter>},
    };
    return lookUp(routers, name)(queue, random);
}

SenderScheme makeSenderScheme(const std::string& name, const Parameters& scheme, const Parameters& host,
                              const Random& random) {
    const std::map<std::string, SenderFactory> senders{
        {"rcp", plainRcp},
        {"r-tcp", rTcp},
        {"fixed", fixed},
        {"reno", reno},
        {"newreno", tcpFamily<AimdControl>},
        {"sack", tcpFamily<AimdControl>},
        {"highspeed", tcpWithSettings<HighSpeedControl>},
        {"cubic", tcpWithSettings<CubicControl>},
        {"fast", tcpWithSettings<FastControl>},
        {"binomial", binomial},
        {"randomized", binomial},
        {"paced", binomial},
        {"xcp", xcp},
        {"jetmax", jetMax},
        {"piqi", piqi},
        {"rapid", rapid},
        {"cbr", cbr},
    };
    return assemble(lookUp(senders, name), {scheme, host, random});
}

std::unique_ptr<EdgeScheme> makeEdgeScheme(const std::string& name, const Parameters& edge, int group, Time pathDelay,
                                           const Random& random) {
    const std::map<std::string, std::function<std::unique_ptr<EdgeScheme>()>> edges{
        {"remarking", maker<Remarker>(edge, pathDelay, random)},
        {"virtual-avq", maker<VirtualAvq>(edge, pathDelay, group)},
    };
    return lookUp(edges, name)();
}

const HeaderFormat* findHeaderFormat(std::uint8_t number) {
    for (const HeaderFormat* format :
         {&XcpFields::format, &JetMaxFields::format, &PiqiFields::format, &RapidFields::format}) {
        if (format->number == number) {
            return format;
        }
    }
    return nullptr;
}

}  // namespace rcp
