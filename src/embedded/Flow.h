#pragma once

#include <optional>

#include "rcp/base/Prefetch.h"
#include "rcp/measure/FlowMonitor.h"
#include "rcp/sender/Receiver.h"
#include "rcp/sender/Sender.h"

namespace embedded {

struct Group;
class Link;

/// Both ends of one flow. The object is reused, and each use has its own generation.
struct alignas(rcp::cacheLine) Flow {
    void prefetchSender() const {
        rcp::prefetch(this, 2 * rcp::cacheLine);
        rcp::prefetch(&dataRoute, sizeof(void*) + sizeof(sender));
    }
    void prefetchReceiver() const { rcp::prefetch(this, 2 * rcp::cacheLine + sizeof(receiver) + sizeof(void*)); }

    std::uint32_t generation = 0;
    std::uint64_t id = 0;  ///< Never reused.
    Group* group = nullptr;
    rcp::Time wakeAt = rcp::never;      ///< Of the one timer that counts; later ones are stale.
    rcp::Time ackTimerAt = rcp::never;  ///< Likewise, at the receiver.
    rcp::FlowRecord record;
    rcp::Receiver receiver;
    Link* const* ackRoute = nullptr;  ///< Each route ends with a null.
    Link* const* dataRoute = nullptr;
    std::optional<rcp::Sender> sender;
    std::unique_ptr<rcp::OnOffSchedule> datagrams;  ///< In place of a sender.
};

}  // namespace embedded
