// Plain UDP at a fixed rate, which has no congestion control at all.

#include "rcp/registry/Registry.h"

namespace rcp {

void addCbr(Registry& registry) {
    registry.addSender("cbr", [](const SenderInput& given) {
        SenderScheme result;
        result.makeDatagrams = [scheme = given.scheme, random = given.random]() mutable {
            return OnOffSchedule(scheme, random.fork());
        };
        return result;
    });
}

}  // namespace rcp
