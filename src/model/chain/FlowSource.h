#pragma once

#include <inet/common/InitStages.h>
#include <inet/transportlayer/contract/tcp/TcpSocket.h>

#include <map>
#include <optional>

#include "model/tcp/ObservedFlow.h"
#include "rcp/measure/FlowMonitor.h"
#include "rcp/traffic/FlowGenerator.h"

namespace rcpsim {

/// The sending application of a FlowGroup: a socket for each flow that the group's traffic asks for.
class FlowSource : public omnetpp::cSimpleModule, public FlowDirectory {
public:
    ~FlowSource() override;

    ObservedFlow* findFlow(int port, int otherPort) override;

protected:
    int numInitStages() const override { return inet::NUM_INIT_STAGES; }
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;

private:
    struct Flow final : ObservedFlow {
        Flow(FlowSource& owner, int ownPort, const rcp::FlowRecord& started)
            : source(owner), port(ownPort), record(started) {}

        rcp::Time extraDelay() const override { return record.spec.delay; }
        void attach(RcpConnection& connection, bool isSender) override;
        void delivered() override;
        void sent(const rcp::Sender& sender, rcp::Sequence sequence) override;
        bool acknowledged(const rcp::Sender& sender) override;

        FlowSource& source;
        int port;
        rcp::FlowRecord record;
        inet::TcpSocket socket;
        std::int64_t written = 0;  // packets
        RcpConnection* senderEnd = nullptr;
        RcpConnection* receiverEnd = nullptr;
    };

    void startFlow(const rcp::FlowSpec& spec);
    void scheduleNextStart();
    int takePort();
    void writeMore(Flow& flow);
    void endFlow(Flow& flow);
    void stopLongLivedFlows();

    rcp::FlowMonitor* monitor_ = nullptr;
    std::optional<rcp::FlowGenerator> generator_;
    std::size_t groupIndex_ = 0;
    inet::L3Address receiver_;
    rcp::Bytes payload_ = 0;
    std::int64_t packetsPerWrite_ = 0;
    std::map<int, Flow> flows_;  // by port
    int lastPort_ = 0;
    omnetpp::cMessage startTimer_{"start"};
    omnetpp::cMessage stopTimer_{"stop"};
};

}  // namespace rcpsim
