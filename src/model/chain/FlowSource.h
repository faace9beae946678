#pragma once

#include <inet/common/InitStages.h>

#include <map>
#include <memory>
#include <optional>

#include "model/chain/Flow.h"
#include "rcp/traffic/FlowGenerator.h"

namespace rcpsim {

/// The sending application of a FlowGroup: it starts and stops the flows that the group's traffic asks for,
/// and sends its edge's probes.
class FlowSource : public omnetpp::cSimpleModule, public FlowDirectory {
public:
    ~FlowSource() override;

    ObservedFlow* findFlow(int port, int otherPort) override;
    void datagramArrived(int port);
    void setLongLivedFlows(std::int64_t count);

protected:
    int numInitStages() const override { return inet::NUM_INIT_STAGES; }
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;
    void finish() override;

private:
    void warn(const std::string& doubt) const;
    void checkInputFiles(const rcp::Parameters& group, rcp::Time pathDelay) const;
    void setUpDatagrams(const rcp::Parameters& group);
    void setUpEdge(const omnetpp::cModule& edge, bool fitsProtocol);
    void tickEdge();
    void forget(int port);
    void startFlow(const rcp::FlowSpec& spec);
    void flowCompleted(const rcp::FlowSpec& spec);
    void scheduleNextStart();
    int takePort();
    void stopLongLivedFlows(std::size_t keep);

    FlowContext context_;
    std::optional<rcp::FlowGenerator> generator_;
    std::size_t groupIndex_ = 0;
    std::function<rcp::OnOffSchedule()> makeDatagrams_;
    rcp::Rate datagramRate_;
    std::map<int, std::unique_ptr<Flow>> flows_;  // by port
    std::vector<int> longLivedPorts_;             // the oldest first
    int lastPort_ = 0;
    bool hasCountedFlow_ = false;    // One that ends, and started after the warm-up.
    bool hadLongLivedFlow_ = false;  // One that was stopped after the warm-up.
    omnetpp::cMessage startTimer_{"start"};
    omnetpp::cMessage edgeTimer_{"edge"};
    omnetpp::cMessage stopTimer_{"stop"};
};

}  // namespace rcpsim
