#pragma once

#include "embedded/Flow.h"
#include "embedded/Packet.h"
#include "rcp/base/Ring.h"

namespace embedded {

/// The flows that wait for one host's link.
class Turns {
public:
    /// Whether the flow must wait. If so, `takeReleased` gives it when its turn has come.
    bool holds(Flow& flow) {
        if (flow.waitingAtHost < rcp::packetsWaitingAtHost) {
            return false;
        }
        held_ += std::exchange(flow.isHeld, true) ? 0 : 1;
        return true;
    }

    /// The packet starts onto the link.
    void leaves(const Packet& packet) {
        if (!packet.takesTurns()) {
            return;
        }
        --packet.flow->waitingAtHost;
        if (std::exchange(packet.flow->isHeld, false)) {
            --held_;
            released_.push(packet.flow);
        }
    }

    /// Null if there is none.
    Flow* takeReleased() {
        if (released_.empty()) {
            return nullptr;
        }
        Flow* flow = released_.front();
        released_.pop();
        return flow;
    }

    /// Whether a timer must be set for the link's next transmission. Otherwise its start is no event.
    bool needsTimer(rcp::Time next) { return held_ > 0 && std::exchange(timerAt_, next) != next; }

private:
    int held_ = 0;
    rcp::Time timerAt_ = rcp::never;
    rcp::Ring<Flow*> released_;
};

}  // namespace embedded
