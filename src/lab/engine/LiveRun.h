#pragma once

#include <deque>
#include <nlohmann/json_fwd.hpp>

#include "embedded/Simulation.h"

namespace lab {

/// A run that is watched while it goes on. src/lab/frames.ts declares what it gives.
class LiveRun final : private rcp::Recorder {
public:
    explicit LiveRun(const embedded::Scenario& scenario);

    /// Where to draw the nodes of a Testbed.
    const std::vector<rcp::NodeFacts>& nodes() const { return nodes_; }
    void apply(const embedded::Scenario::Change& change) { simulation_.apply(change); }
    void advanceTo(rcp::Time time);
    /// The present moment, with the samples and the completed flows since the last call.
    nlohmann::json takeFrame(std::size_t packetsShown);

private:
    struct Completion {
        std::size_t group;
        rcp::Time time;
        std::int64_t packets;
        double seconds;
    };

    void scalar(const std::string& /*module*/, const char* /*name*/, double /*value*/) override {}
    void indexedScalar(const std::string& /*module*/, const char* /*name*/, std::int64_t /*index*/, double /*value*/,
                       const Attributes& /*attributes*/) override {}
    void sample(const std::string& module, const char* name, rcp::Time now, double value) override;
    void flowCompleted(std::size_t group, rcp::Time now, std::int64_t packets, double seconds) override;
    void finishRow();

    std::vector<rcp::NodeFacts> nodes_;
    std::vector<std::string> linkModules_;
    std::vector<std::string> groupModules_;
    std::map<std::pair<std::string, std::string>, std::size_t> columns_;
    rcp::Time sampleInterval_;
    rcp::Time nextSample_;
    std::vector<double> row_;
    std::vector<std::pair<rcp::Time, std::vector<double>>> rows_;
    std::deque<Completion> completions_;
    std::vector<rcp::FlowMonitor::Progress> atLastSample_;
    embedded::Simulation simulation_;
};

}  // namespace lab
