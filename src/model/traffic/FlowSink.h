#pragma once

#include <inet/common/InitStages.h>
#include <inet/transportlayer/contract/udp/UdpSocket.h>

namespace rcpsim {

/// Accepts every connection and datagram, and discards the data. It keeps nothing per flow.
class FlowSink : public omnetpp::cSimpleModule {
public:
    /// In a Testbed, it sends the host's datagrams too.
    inet::UdpSocket& datagrams() { return datagrams_; }
    void acceptDatagrams(int port);

protected:
    int numInitStages() const override { return inet::NUM_INIT_STAGES; }
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;

private:
    inet::UdpSocket datagrams_;
};

}  // namespace rcpsim
