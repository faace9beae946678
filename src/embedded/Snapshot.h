#pragma once

#include "rcp/measure/FlowMonitor.h"
#include "rcp/measure/LinkMeter.h"
#include "rcp/measure/PacketRows.h"

namespace embedded {

class Link;

/// A run at one moment. Links and groups are in the scenario's order.
struct Snapshot {
    struct Packet {
        std::size_t group = 0;
        rcp::PacketKind kind = rcp::PacketKind::Data;
        rcp::Time arrival{};
        double along = 0;  ///< From 0 as its first bit is sent, to 1 as its last one arrives.
        rcp::Rate rate;    ///< What its RCP header has collected, or on the way back echoes. Zero is none.
        bool isMarked = false;
    };

    struct Link {
        rcp::Rate capacity;
        std::int64_t waiting = 0;
        std::int64_t underWay = 0;  ///< Packets that are being sent, or propagate.
        rcp::LinkMeter::Progress measured;
        double fairShare = NAN;
        std::vector<Packet> onWire{};              ///< The farthest first.
        std::vector<std::size_t> waitingGroups{};  ///< Of packets spread evenly through the queue, from its front.
    };

    rcp::Time time{};
    std::vector<Link> links;
    std::vector<rcp::FlowMonitor::Progress> groups;
};

/// The link must have caught up.
Snapshot::Link snapshotOf(const Link& link, rcp::Time now, std::size_t packetsShown);

}  // namespace embedded
