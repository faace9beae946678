#pragma once

#include <inet/networklayer/common/EcnTag_m.h>

#include "rcp/base/Wire.h"

// IP's ECN field, between INET's terms and those of src/rcp.
namespace rcpsim {

inline inet::IpEcnCode codepointOf(rcp::Ecn ecn, bool usesEct1) {
    if (ecn == rcp::Ecn::Capable) {
        return usesEct1 ? inet::IP_ECN_ECT_1 : inet::IP_ECN_ECT_0;
    }
    return ecn == rcp::Ecn::Marked ? inet::IP_ECN_CE : inet::IP_ECN_NOT_ECT;
}

inline rcp::Ecn ecnOf(int codepoint) {
    if (codepoint == inet::IP_ECN_NOT_ECT) {
        return rcp::Ecn::NotCapable;
    }
    return codepoint == inet::IP_ECN_CE ? rcp::Ecn::Marked : rcp::Ecn::Capable;
}

}  // namespace rcpsim
