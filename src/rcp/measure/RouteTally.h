#pragma once

#include "rcp/measure/Recorder.h"
#include "rcp/routing/Routing.h"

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

/// Notes the paths that flows take, and records them with the links. So whoever reads the results can look them up.
class RouteTally {
public:
    void addLink(LinkFacts link) { links_.push_back(std::move(link)); }
    /// Routes and groups are numbered in the order that they are added. A group's first route stands for it while it
    /// has no flow.
    std::size_t addRoute(std::size_t group, Path path);
    void countFlow(std::size_t route) { ++routes_[route].flows; }

    std::size_t groupOf(std::size_t route) const { return routes_[route].group; }
    const Path& pathOf(std::size_t route) const { return routes_[route].path; }
    /// Of propagation, one way.
    Time delayOf(std::size_t route) const { return routes_[route].delay; }

    void recordLinks(const std::string& module, Recorder& recorder) const;
    void recordShares(std::size_t group, const std::string& module, Recorder& recorder) const;

private:
    struct Route {
        std::size_t group;
        Path path;
        Time delay{};
        double flows = 0;
    };

    std::vector<LinkFacts> links_;
    std::vector<Route> routes_;
    std::vector<std::vector<std::size_t>> routesOfGroups_;
};

}  // namespace rcp
