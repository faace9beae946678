#pragma once

#include <functional>
#include <memory>

#include "rcp/sender/LossRecovery.h"

namespace rcp {

/// A protocol with its parameters read: what it takes to make a Sender for each flow.
struct SenderScheme {
    HeaderKind headerKind = HeaderKind::None;
    std::function<std::unique_ptr<CongestionControl>()> makeControl;
    std::function<std::unique_ptr<LossRecovery>()> makeRecovery;
    /// Whether a flow slower than a packet per RTT asks for a better rate each RTT.
    bool probes = false;
    std::uint8_t trafficClass = 0;
    /// Plain UDP at the group's rate, with no Sender at all.
    bool isDatagram = false;
    Time synTimeout{};
    double synBackoff = 1;
};

}  // namespace rcp
