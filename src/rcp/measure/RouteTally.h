#pragma once

#include <tuple>

#include "rcp/base/Parameters.h"
#include "rcp/measure/Recorder.h"
#include "rcp/network/Layout.h"

namespace rcp {

/// A directed link, as it is at the start of a run.
struct LinkFacts {
    std::string from;
    std::string to;
    std::string module;  ///< That carries its results. Empty if it has none.
    Rate capacity;
    Time delay{};
    double loss = 0;  ///< The probability, on the link itself.
};

/// A node of a Testbed.
struct NodeFacts {
    std::string name;
    std::string label;
    int tier = 0;  ///< The fewest links to a host.
    Spot spot;
};

/// `looks` has each node's NED parameters.
std::vector<NodeFacts> describeNodes(const Graph& graph, std::size_t hostCount, const std::vector<Parameters>& looks);

/// Notes the paths that flows take, and records them with the links. So whoever reads the results can look them up.
/// A route lasts while somebody holds it. Its number then serves another, so that memory follows the flows in progress.
class RouteTally {
public:
    void setNodes(std::vector<NodeFacts> nodes) { nodes_ = std::move(nodes); }
    void addLink(LinkFacts link) { links_.push_back(std::move(link)); }
    /// The route's number, and whether it is new. The caller must hold it. `returnDelay` is that of the way back.
    /// A group's first route stands for it while it has no flow.
    std::pair<std::size_t, bool> find(std::size_t group, const Path& path, Time returnDelay);
    void hold(std::size_t route, int times = 1) { routes_[route].holds += times; }
    void release(std::size_t route);
    void countFlow(std::size_t route) { ++routes_[route].flows; }

    std::size_t groupOf(std::size_t route) const { return routes_[route].group; }
    const Path& pathOf(std::size_t route) const { return routes_[route].path; }
    /// Of propagation, one way.
    Time delayOf(std::size_t route) const { return routes_[route].delay; }
    Time rttOf(std::size_t route) const { return routes_[route].delay + routes_[route].returnDelay; }

    void recordLinks(const std::string& module, Recorder& recorder) const;
    /// Call it once for each group.
    void recordShares(std::size_t group, const std::string& module, Recorder& recorder);

private:
    struct Route {
        std::size_t group = 0;
        Path path;
        Time delay{};
        Time returnDelay{};
        double flows = 0;  // That its group's tally still lacks.
        std::int64_t holds = 0;
    };

    struct Group {
        Path first;
        double flows = 0;
        std::map<std::size_t, double> flowsByLink{};
    };

    void addToGroup(Route& route);

    std::vector<NodeFacts> nodes_;
    std::vector<LinkFacts> links_;
    std::vector<Route> routes_;
    std::vector<std::size_t> unused_;
    std::map<std::tuple<std::size_t, Path, Time>, std::size_t> numbers_;
    std::map<std::size_t, Group> groups_;
};

}  // namespace rcp
