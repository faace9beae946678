#pragma once

#include <inet/common/TagBase_m.h>
#include <inet/common/packet/Packet.h>

#include <functional>
#include <memory>

#include "rcp/sender/Sender.h"

namespace rcpsim {

/// Counts a flow's packets that wait at its host's link. They share it with the flow, since they can outlive that.
class Turn : public std::enable_shared_from_this<Turn> {
public:
    /// Whether the flow must wait. If so, `resume` is called when its turn has come.
    bool holds() {
        isHeld_ = waiting_ >= rcp::packetsWaitingAtHost;
        return isHeld_;
    }

    void count(inet::Packet& packet) {
        ++waiting_;
        packet.addTag<Ticket>()->turn = shared_from_this();
    }

    /// Of any packet of a host. PPP takes the tags off afterwards.
    static void packetLeft(const inet::Packet& packet) {
        if (const auto ticket = packet.findTag<Ticket>()) {
            Turn& turn = *ticket->turn;
            --turn.waiting_;
            if (std::exchange(turn.isHeld_, false) && turn.resume) {
                turn.resume();
            }
        }
    }

    /// It must only set a timer, since PPP is in the middle of sending.
    std::function<void()> resume;

private:
    struct Ticket : inet::TagBase {
        Ticket* dup() const override { return new Ticket(*this); }

        std::shared_ptr<Turn> turn;
    };

    int waiting_ = 0;
    bool isHeld_ = false;
};

}  // namespace rcpsim
