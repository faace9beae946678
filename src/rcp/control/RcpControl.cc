#include "rcp/control/RcpControl.h"

#include "rcp/registry/Registry.h"
#include "rcp/sender/TimedResend.h"

namespace rcp {
namespace {

SenderScheme withTimedResends(const SenderInput& given, Rate ownRate, std::uint8_t trafficClass) {
    SenderScheme result = overTcp<RcpControl>(given, &RcpFields::format, ownRate, trafficClass);
    result.makeRecovery = maker<TimedResend>(given.scheme.number("resendAfterRtts"), given.scheme.flag("waitsForLast"));
    return result;
}

SenderScheme plainRcp(const SenderInput& given) {
    return withTimedResends(given, given.scheme.rate("cheatRate"), trafficClassOf(given.scheme));
}

SenderScheme fixedRate(const SenderInput& given) {
    if (given.host.rate("rate").isZero()) {
        throw InputError("fixed flows need a rate above 0bps");
    }
    return withTimedResends(given, given.host.rate("rate"), 0);
}

}  // namespace

void addRcp(Registry& registry) {
    registry.addSender("rcp", plainRcp, &RcpFields::format);
    registry.addSender("fixed", fixedRate, &RcpFields::format);
}

}  // namespace rcp
