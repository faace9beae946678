#include "rcp/control/AimdControl.h"

#include "rcp/registry/Registry.h"

namespace rcp {

void addAimd(Registry& registry) {
    registry.addSender("reno",
                       [](const SenderInput& given) { return withRenoRecovery(given, tcpFamily<AimdControl>(given)); });
    registry.addSender("newreno", tcpFamily<AimdControl>);
    registry.addSender("sack", tcpFamily<AimdControl>);
}

}  // namespace rcp
