#pragma once

#include "rcp/base/Prefetch.h"
#include "rcp/measure/FlowMonitor.h"
#include "rcp/sender/Receiver.h"
#include "rcp/sender/Sender.h"

namespace embedded {

struct Group;

/// Both ends of one flow. The object is reused, once the flow is over and its last packet has gone.
struct alignas(rcp::cacheLine) Flow {
    static constexpr std::size_t bytesInUse = 9 * rcp::cacheLine;

    /// Loads one end without a branch, since the next event is as likely to be for the other. The flow may be null.
    [[gnu::always_inline]] static void prefetch(const Flow* flow, bool isForSender) {
        constexpr std::size_t three = 3 * rcp::cacheLine;
        const char* start = reinterpret_cast<const char*>(flow) + (isForSender ? 2 : 1) * rcp::cacheLine;
        rcp::prefetch(start, three);
        rcp::prefetch(start + three * static_cast<std::size_t>(isForSender), three);
    }

    // The first and the last cache line are seldom needed. What both ends need lies between the two.
    std::unique_ptr<rcp::OnOffSchedule> datagrams;  ///< In place of a sender.
    rcp::Time ackTimerAt = rcp::never;              ///< Of the one timer that counts; later ones are stale.
    std::uint32_t number = 0;                       ///< In its group, for the packet trace.
    rcp::Receiver receiver;
    rcp::FlowRecord record;
    std::uint32_t packets = 0;  ///< That are anywhere in the network.
    std::uint32_t route = 0;    ///< In Routes.
    std::uint64_t id = 0;       ///< Never reused.
    Group* group = nullptr;
    bool isOver = false;
    bool isHeld = false;             ///< It waits for its turn at its host's link,
    std::uint8_t waitingAtHost = 0;  ///< where so many of its data packets do.
    bool isTraced = false;
    rcp::Time wakeAt = rcp::never;  ///< As `ackTimerAt`, for the sender.
    std::uint64_t firstTimer = 0;   ///< The order of its timers is at least this.
    rcp::Sender sender;
};

}  // namespace embedded
