#include "lab/engine/LiveRun.h"

#include <nlohmann/json.hpp>

#include "rcp/BuiltIn.h"

namespace lab {
namespace {

using Json = nlohmann::json;

// More than the page keeps, so that it knows when some are missing.
constexpr std::size_t mostCompletions = 6000;

Json jsonOf(const embedded::Snapshot::Packet& packet) {
    return {packet.group,      static_cast<int>(packet.kind),
            packet.along,      rcp::toSeconds(packet.arrival),
            packet.rate.bps(), packet.isMarked};
}

Json jsonOf(const embedded::Snapshot::Link& link) {
    Json packets = Json::array();
    for (const embedded::Snapshot::Packet& packet : link.onWire) {
        packets.push_back(jsonOf(packet));
    }
    const rcp::LinkMeter::Progress& measured = link.measured;
    return {{"capacity", link.capacity.bps()},
            {"waiting", link.waiting},
            {"waitingGroups", link.waitingGroups},
            {"packets", std::move(packets)},
            {"drops", measured.drops},
            {"utilization", measured.utilization},
            {"lossProbability", measured.lossProbability},
            {"meanQueueingDelay", measured.meanQueueingDelay},
            {"maxQueue", measured.maxQueue}};
}

Json jsonOf(const rcp::FlowMonitor::Progress& group) {
    return {{"activeFlows", group.activeFlows},
            {"packetsDelivered", group.packetsDelivered},
            {"flowsCompleted", group.flowsCompleted},
            {"afct", group.afct},
            {"secondsQueued", group.secondsQueued}};
}

}  // namespace

LiveRun::LiveRun(const embedded::Scenario& scenario)
    : sampleInterval_(rcp::sampleInterval(scenario.sampleInterval, scenario.end)),
      nextSample_(sampleInterval_),
      atLastSample_(scenario.groups.size()),
      simulation_(scenario, rcp::builtInSchemes(), *this) {
    if (scenario.hostCount > 0) {
        nodes_ = rcp::describeNodes(scenario.graph, scenario.hostCount, scenario.nodes);
    }
    for (const embedded::Scenario::Link& link : scenario.links) {
        linkModules_.push_back(link.module);
    }
    for (const embedded::Scenario::Group& group : scenario.groups) {
        groupModules_.push_back(group.module.path);
    }
    for (const embedded::Scenario::Statistic& statistic : scenario.record.statistics) {
        columns_.emplace(std::pair{statistic.module, statistic.name}, columns_.size());
    }
    row_.assign(columns_.size(), NAN);
}

void LiveRun::advanceTo(rcp::Time time) {
    for (; nextSample_ <= time; nextSample_ += sampleInterval_) {
        simulation_.advanceTo(nextSample_);
        finishRow();
    }
    simulation_.advanceTo(time);
}

// These two have no vector in the result files.
void LiveRun::finishRow() {
    const embedded::Snapshot seen = simulation_.snapshot();
    for (std::size_t link = 0; link < seen.links.size(); ++link) {
        sample(linkModules_[link], "fairShare", seen.time, seen.links[link].fairShare);
    }
    for (std::size_t group = 0; group < seen.groups.size(); ++group) {
        const rcp::FlowMonitor::Progress& now = seen.groups[group];
        const auto packets = static_cast<double>(now.packetsDelivered - atLastSample_[group].packetsDelivered);
        sample(groupModules_[group], "recentQueueingDelay", seen.time,
               rcp::ratio(now.secondsQueued - atLastSample_[group].secondsQueued, packets));
    }
    atLastSample_ = seen.groups;
    rows_.emplace_back(seen.time, row_);
    row_.assign(columns_.size(), NAN);
}

void LiveRun::sample(const std::string& module, const char* name, rcp::Time /*now*/, double value) {
    if (const auto column = columns_.find({module, name}); column != columns_.end()) {
        row_[column->second] = value;
    }
}

void LiveRun::flowCompleted(std::size_t group, rcp::Time now, std::int64_t packets, double seconds) {
    if (completions_.size() == mostCompletions) {
        completions_.pop_front();
    }
    completions_.push_back({group, now, packets, seconds});
}

Json LiveRun::takeFrame(std::size_t packetsShown) {
    const embedded::Snapshot seen = simulation_.snapshot(packetsShown);
    Json frame{{"links", Json::array()}, {"groups", Json::array()}, {"rows", Json::array()}, {"done", Json::array()}};
    for (const embedded::Snapshot::Link& link : seen.links) {
        frame["links"].push_back(jsonOf(link));
    }
    for (const rcp::FlowMonitor::Progress& group : seen.groups) {
        frame["groups"].push_back(jsonOf(group));
    }
    for (const auto& [time, values] : rows_) {
        frame["rows"].push_back({{"time", rcp::toSeconds(time)}, {"values", values}});
    }
    for (const Completion& flow : completions_) {
        frame["done"].push_back({flow.group, rcp::toSeconds(flow.time), flow.packets, flow.seconds});
    }
    rows_.clear();
    completions_.clear();
    return frame;
}

}  // namespace lab
