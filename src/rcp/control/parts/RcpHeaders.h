#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/header/RcpFields.h"
#include "rcp/sender/CongestionControl.h"

// How the senders of the RCP family write and read their header.
namespace rcp {

inline std::uint8_t trafficClassOf(const Parameters& scheme) {
    return static_cast<std::uint8_t>(scheme.integer("trafficClass"));
}

inline RcpFields rateRequest(const CongestionControl::Context& context, std::uint8_t trafficClass, bool fellBack) {
    const auto age = static_cast<std::uint32_t>(std::min<Sequence>(context.sent, UINT32_MAX));
    return {{}, {}, context.hasRttSample ? context.rtt : Time::zero(), age, trafficClass, fellBack};
}

/// Zero if the header brings none.
inline Rate echoedRate(const Header& header) {
    const auto* fields = header.as<RcpFields>();
    return fields == nullptr ? Rate() : fields->reverseRate;
}

}  // namespace rcp
