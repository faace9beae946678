#include "rcp/control/XcpControl.h"

#include "rcp/base/Parameters.h"
#include "rcp/header/XcpFields.h"

#include "rcp/header/XcpFields.h"
#include "rcp/registry/Registry.h"

namespace rcp {

Header XcpControl::header(const Context& context) const {
    const double rtt = context.hasRttSample ? toSeconds(context.rtt) : 0;
    return XcpFields{rtt / std::floor(window_), rtt, XcpFields::greedy, 0};
}

void XcpControl::checkReady() const {
    if (!hasRouter_) {
        throw InputError("an xcp flow got no feedback in its handshake: its path needs at least one XcpQueue");
    }
}

// A request that comes back untouched has passed no router. One that it has passed gives the SYN nothing.
void XcpControl::feedback(const Context& context, const Header& header) {
    const auto* fields = header.as<XcpFields>();
    if (fields != nullptr && fields->reverseDelta < (hasRouter_ ? XcpFields::greedy : XcpFields::largestDelta)) {
        hasRouter_ = true;
        const double segments =
            fields->reverseDelta * toSeconds(context.rtt) / static_cast<double>(context.segmentLength);
        window_ = std::max(window_ + segments, 1.0);
    }
}

void addXcp(Registry& registry) {
    const auto make = [](const SenderInput& given) {
        return overTcp<XcpControl>(given, &XcpFields::format, given.host.number("initialWindow"));
    };
    registry.addSender("xcp", make, &XcpFields::format);
}

}  // namespace rcp
