#pragma once

#include "embedded/Packet.h"
#include "embedded/Scenario.h"
#include "rcp/measure/PacketTrace.h"

namespace embedded {

/// Puts the engine's packets in the packet trace. It ignores those of flows that are not traced.
class Tracer {
public:
    /// Null if no group has flows to trace.
    static std::unique_ptr<Tracer> wantedBy(const Scenario& scenario);
    explicit Tracer(const Scenario& scenario) : trace(scenario.record.packetsFile, scenario.monitor.parameters) {}

    void note(rcp::Time now, rcp::PacketEvent event, std::string_view place, const Packet& packet,
              std::int64_t queue = -1);
    void noteArrival(rcp::Time now, std::string_view link, Packet& packet, std::int64_t queue);
    /// If it has been marked since it arrived.
    void noteMark(rcp::Time now, std::string_view link, Packet& packet);

    rcp::PacketTrace trace;
};

}  // namespace embedded
