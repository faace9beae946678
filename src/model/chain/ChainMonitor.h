#pragma once

#include <deque>
#include <optional>

#include "model/chain/QueueProbe.h"
#include "model/chain/Transmitter.h"
#include "model/support/Wiring.h"
#include "rcp/measure/FlowMonitor.h"

namespace rcpsim {

/// Holds a Chain's meters, and emits their results as signals of the modules that they describe.
class ChainMonitor : public omnetpp::cSimpleModule, private rcp::Recorder {
public:
    ~ChainMonitor() override;

    /// A group has one route, of its own number.
    rcp::FlowMonitor& flows() { return *flows_; }
    rcp::Rate linkRate(int link) const;
    /// Gives both directions the rate that their router now has.
    void linkChanged(int link);

protected:
    void initialize() override;
    void handleMessage(omnetpp::cMessage* message) override;
    void finish() override;

private:
    omnetpp::cModule& router(int index) const;
    void addLink(const Wiring& wiring, std::size_t link, rcp::Time warmup);
    void addGroup(const omnetpp::cModule& group, const rcp::Path& path);

    void scalar(const std::string& module, const char* name, double value) override;
    void indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                       const Attributes& attributes) override;
    void sample(const std::string& module, const char* name, rcp::Time time, double value) override;

    std::optional<rcp::FlowMonitor> flows_;
    std::deque<QueueProbe> probes_;
    std::deque<Transmitter> transmitters_;
    omnetpp::simtime_t sampleInterval_;
    omnetpp::cMessage sampleTimer_{"sample"};
};

}  // namespace rcpsim
