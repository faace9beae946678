#pragma once

#include "rcp/router/Congestion.h"

namespace rcp {

/// Does nothing, which leaves its OutputQueue a drop-tail queue.
class ResizableRouter final : public ArrivalScheme {
public:
    explicit ResizableRouter(const Parameters& /*queue*/) {}

    std::size_t arrive(Time /*now*/, PacketView& /*packet*/, const LinkState& /*link*/) override { return 0; }
    void reconfigure(const Parameters& /*queue*/) override {}
    void report(Time /*now*/, const LinkState& /*link*/, const Gauge& /*gauge*/) override {}
};

}  // namespace rcp
