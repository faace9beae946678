#include "embedded/Tracer.h"

#include <utility>

#include "embedded/Group.h"

namespace embedded {

using rcp::PacketEvent;

std::unique_ptr<Tracer> Tracer::wantedBy(const Scenario& scenario) {
    const auto wants = [](const Scenario::Group& group) { return !rcp::flowsToTrace(group.module.parameters).empty(); };
    return std::any_of(scenario.groups.begin(), scenario.groups.end(), wants) ? std::make_unique<Tracer>(scenario)
                                                                              : nullptr;
}

[[gnu::cold, gnu::noinline]] void Tracer::note(rcp::Time now, PacketEvent event, std::string_view place,
                                               const Packet& packet, std::int64_t queue) {
    const Flow& flow = *packet.flow;
    if (!flow.isTraced) {
        return;
    }
    const rcp::PacketLabel label{flow.group->index, flow.number, packet.kind, packet.ack.next};
    const bool tellsOfSender = event == PacketEvent::Send && packet.kind == Packet::Kind::Data;
    trace.add({now, event, place, label, packet.view, queue,
               tellsOfSender ? std::optional(flow.sender.reading()) : std::nullopt});
}

void Tracer::noteArrival(rcp::Time now, std::string_view link, Packet& packet, std::int64_t queue) {
    packet.hasTracedMark = packet.view.ecn == rcp::Ecn::Marked;
    note(now, PacketEvent::Arrive, link, packet, queue);
}

void Tracer::noteMark(rcp::Time now, std::string_view link, Packet& packet) {
    if (packet.view.ecn == rcp::Ecn::Marked && !std::exchange(packet.hasTracedMark, true)) {
        note(now, PacketEvent::Mark, link, packet);
    }
}

}  // namespace embedded
