#pragma once

#include <inet/common/InitStages.h>

#include <map>
#include <memory>
#include <optional>

#include "model/traffic/Flow.h"
#include "rcp/network/GroupPaths.h"
#include "rcp/traffic/FlowGenerator.h"

namespace rcpsim {

/// Starts and stops the flows that a group's traffic asks for, and sends its edge's probes.
/// A subclass says which hosts they run on.
class FlowSource : public omnetpp::cSimpleModule, public FlowDirectory {
public:
    ~FlowSource() override;

    ObservedFlow* findFlow(int port, int otherPort) override;
    void datagramArrived(int sourcePort, int destinationPort, rcp::Time queued) override;
    void setLongLivedFlows(std::int64_t count);

protected:
    int numInitStages() const override { return inet::NUM_INIT_STAGES; }
    void initialize(int stage) override;
    void handleMessage(omnetpp::cMessage* message) override;
    void finish() override;

    virtual omnetpp::cModule& group() const = 0;
    /// Returns the group's protocol, which is empty for INET's own TCP.
    virtual rcp::SenderScheme setUpHosts(FlowContext& context) = 0;
    virtual Way wayOf(rcp::Ends ends) = 0;
    /// `key` is what routing knows the flow by.
    virtual int takePort(const rcp::FlowSpec& spec, std::uint64_t key) = 0;
    virtual void freePort(int /*port*/) {}
    virtual int portForProbes(rcp::Ends /*ends*/, std::uint64_t /*key*/) { return sinkPort; }

    bool hasEdge() const { return group().getSubmodule("edge")->getProperties()->get("scheme") != nullptr; }
    const std::map<int, std::unique_ptr<Flow>>& flows() const { return flows_; }

private:
    void warn(const std::string& doubt) const;
    void checkInputFiles(const rcp::Parameters& group) const;
    void setUpDatagrams(const rcp::Parameters& group);
    void setUpEdge(bool fitsProtocol);
    void tickEdge();
    void forget(int port);
    void startFlow(const rcp::FlowSpec& spec);
    void flowCompleted(const rcp::FlowSpec& spec);
    void scheduleNextStart();
    std::shared_ptr<TracedFlow> traceLatestFlow(PacketTracer* tracer) const;
    std::size_t routeFor(const rcp::FlowSpec& spec);
    void stopLongLivedFlows(std::size_t keep);

    FlowContext context_;
    std::optional<rcp::FlowGenerator> generator_;
    std::size_t groupIndex_ = 0;
    const rcp::GroupPaths* paths_ = nullptr;
    bool allGoAlike_ = false;
    std::uint64_t flowsStarted_ = 0;
    std::function<rcp::OnOffSchedule()> makeDatagrams_;
    rcp::Rate datagramRate_;
    std::map<int, std::unique_ptr<Flow>> flows_;  // by port
    std::vector<int> longLivedPorts_;             // the oldest first
    int probePort_ = 0;
    bool hasCountedFlow_ = false;    // One that ends, and started after the warm-up.
    bool hadLongLivedFlow_ = false;  // One that was stopped after the warm-up.
    omnetpp::cMessage startTimer_{"start"};
    omnetpp::cMessage edgeTimer_{"edge"};
    omnetpp::cMessage stopTimer_{"stop"};
};

}  // namespace rcpsim
