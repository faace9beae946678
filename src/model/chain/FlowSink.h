#pragma once

#include <inet/common/InitStages.h>

namespace rcpsim {

/// Accepts every connection and datagram, and discards the data. It keeps nothing per flow.
class FlowSink : public omnetpp::cSimpleModule {
public:
    /// Below every port that a FlowSource sends from.
    static constexpr int port = 1000;

protected:
    int numInitStages() const override { return inet::NUM_INIT_STAGES; }
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;
};

}  // namespace rcpsim
