#include <inet/transportlayer/tcp/TcpAlgorithm.h>

#include "model/tcp/RcpConnection.h"

namespace rcpsim {

using namespace inet::tcp;

/// INET's connections need a TcpAlgorithm. RcpConnection acts after each event instead of in the
/// middle of it, so this one only tells it when data has been accepted.
class ConnectionEvents : public TcpAlgorithm {
public:
    void receivedOutOfOrderSegment() override { connection().noteAccepted(); }
    void receiveSeqChanged() override { connection().noteAccepted(); }

    void established(bool /*active*/) override {}
    void connectionClosed() override {}
    void processTimer(omnetpp::cMessage* /*timer*/, TcpEventCode& /*event*/) override {}
    void sendCommandInvoked() override {}
    void receivedDataAck(std::uint32_t /*firstSeqAcked*/) override {}
    void receivedDuplicateAck() override {}
    void receivedAckForDataNotYetSent(std::uint32_t /*seq*/) override { conn->sendAck(); }
    void ackSent() override {}
    void dataSent(std::uint32_t /*from*/) override {}
    void segmentRetransmitted(std::uint32_t /*from*/, std::uint32_t /*to*/) override {}
    void restartRexmitTimer() override {}
    void rttMeasurementCompleteUsingTS(std::uint32_t /*echoed*/) override {}
    bool shouldMarkAck() override { return false; }
    void processEcnInEstablished() override {}

protected:
    TcpStateVariables* createStateVariables() override { return new TcpStateVariables(); }

private:
    RcpConnection& connection() { return *static_cast<RcpConnection*>(conn); }
};

Register_Class(ConnectionEvents);

}  // namespace rcpsim
