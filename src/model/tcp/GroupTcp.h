#pragma once

#include <inet/transportlayer/tcp/Tcp.h>

#include "model/tcp/ObservedFlow.h"

namespace rcpsim {

/// What INET's Tcp needs for the flows of groups, which end without a word to the other host.
/// In a network without groups it changes nothing.
class GroupTcp : public inet::tcp::Tcp {
public:
    FlowDirectory* directory() const { return directory_; }
    /// Null for a connection that is no group's, and if the flow is over.
    ObservedFlow* findFlow(int port, int otherPort) const {
        return directory_ == nullptr ? nullptr : directory_->findFlow(port, otherPort);
    }

protected:
    void initialize(int stage) override;
    void handleUpperCommand(omnetpp::cMessage* message) override;
    void handleLowerPacket(inet::Packet* packet) override;

    bool servesGroups() const { return directory_ != nullptr; }
    /// INET's dispatcher has no way to forget a socket, so its table would grow with every flow.
    void forgetSocket(int socketId);

private:
    FlowDirectory* directory_ = nullptr;
};

}  // namespace rcpsim
