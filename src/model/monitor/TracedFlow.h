#pragma once

#include <inet/common/packet/Packet.h>

#include <deque>

#include "rcp/measure/PacketRows.h"

namespace rcpsim {

class PacketTracer;

/// One flow in the packet trace. Its packets keep it alive after the flow is over.
class TracedFlow : public std::enable_shared_from_this<TracedFlow> {
public:
    /// `edge` is the path of its group's, or empty.
    TracedFlow(PacketTracer& tracer, std::size_t group, std::int64_t number, rcp::Bytes payload, std::string edge)
        : tracer_(tracer), label_{group, number}, payload_(payload), edge_(std::move(edge)) {}

    /// Takes a segment of either end as it goes to IP.
    void sent(const inet::Packet& segment, const rcp::SenderReading& sender, bool isDroppedByEdge = false);
    void sentDatagram(const inet::Packet& payload);
    /// The data packet that has just come to its host has met the edge there.
    void metEdge(bool passes);
    void end() { isOver_ = true; }

private:
    friend class PacketTracer;

    struct Arrival {
        rcp::PacketLabel label;
        rcp::PacketView view;
    };

    rcp::PacketLabel labelOf(const inet::Packet& segment, const rcp::Header& header);
    void arrived(const Arrival& arrival);

    PacketTracer& tracer_;
    rcp::PacketLabel label_;
    rcp::Bytes payload_;
    std::string edge_;
    bool isOver_ = false;
    std::uint32_t synNumber_ = 0;
    rcp::Sequence lastByte_ = 0;  // That a segment named. TCP's numbers wrap, so the next is taken to be near it.
    std::deque<Arrival> beforeEdge_;
};

}  // namespace rcpsim
