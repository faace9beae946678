#pragma once

#include <optional>

#include "rcp/base/Prefetch.h"
#include "rcp/measure/FlowMonitor.h"
#include "rcp/sender/Receiver.h"
#include "rcp/sender/Sender.h"

namespace embedded {

struct Group;

/// Both ends of one flow. The object is reused, once the flow is over and its last packet has gone.
struct alignas(rcp::cacheLine) Flow {
    void prefetchSender() const {
        rcp::prefetch(this, 3 * rcp::cacheLine);
        rcp::prefetch(&sender, sizeof(sender));
    }
    void prefetchReceiver() const { rcp::prefetch(this, 3 * rcp::cacheLine + sizeof(receiver)); }

    std::uint32_t packets = 0;  ///< That are anywhere in the network.
    std::uint32_t route = 0;    ///< In Routes. Two pointers would cost each flow another cache line.
    std::uint64_t id = 0;       ///< Never reused.
    Group* group = nullptr;
    rcp::Time wakeAt = rcp::never;      ///< Of the one timer that counts; later ones are stale.
    rcp::Time ackTimerAt = rcp::never;  ///< Likewise, at the receiver.
    bool isOver = false;
    bool isHeld = false;             ///< It waits for its turn at its host's link,
    std::uint8_t waitingAtHost = 0;  ///< where so many of its data packets do.
    bool isTraced = false;
    std::uint32_t number = 0;  ///< In its group, for the packet trace.
    rcp::FlowRecord record;
    rcp::Receiver receiver;
    std::optional<rcp::Sender> sender;
    std::unique_ptr<rcp::OnOffSchedule> datagrams;  ///< In place of a sender.
};

}  // namespace embedded
