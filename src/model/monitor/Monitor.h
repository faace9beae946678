#pragma once

#include <deque>
#include <optional>

#include "model/monitor/PacketTracer.h"
#include "model/monitor/QueueProbe.h"
#include "model/monitor/TracedTransmitter.h"
#include "model/monitor/Transmitter.h"
#include "rcp/measure/FlowMonitor.h"
#include "rcp/network/GroupPaths.h"

namespace rcpsim {

/// Holds a network's meters, and emits their results as signals of the modules that they describe.
class Monitor : public omnetpp::cSimpleModule, private rcp::Recorder {
public:
    ~Monitor() override;

    rcp::FlowMonitor& flows() { return *flows_; }
    /// Null unless a group has flows to trace.
    PacketTracer* tracer() { return tracer_.get(); }
    const rcp::GroupPaths& pathsOf(std::size_t group) const { return groups_.at(group); }

protected:
    /// Call first, with the monitor's parameters.
    void begin(const rcp::Parameters& own, bool hasHosts);
    /// Links are added in the graph's order, and those with an interface first. `facts` need no module.
    void addLink(rcp::LinkFacts facts, omnetpp::cModule* interface);
    /// Likewise. A group's first route has the group's own number.
    void addGroup(const rcp::GroupPaths& paths);
    /// A link with a trace keeps to that.
    void setRate(std::size_t link, rcp::Rate rate);

    void handleMessage(omnetpp::cMessage* message) override;
    void finish() override;

private:
    void scalar(const std::string& module, const char* name, double value) override;
    void indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                       const Attributes& attributes) override;
    void sample(const std::string& module, const char* name, rcp::Time time, double value) override;

    std::optional<rcp::FlowMonitor> flows_;
    std::unique_ptr<PacketTracer> tracer_;
    std::deque<rcp::GroupPaths> groups_;
    std::deque<QueueProbe> probes_;
    std::vector<QueueProbe*> sampled_;
    std::deque<Transmitter> transmitters_;
    std::map<std::size_t, TracedTransmitter> traced_;  // By link.
    omnetpp::simtime_t sampleInterval_;
    omnetpp::cMessage sampleTimer_{"sample"};
};

}  // namespace rcpsim
