#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "rcp/traffic/FlowSpec.h"

namespace rcp {

/// An ideal network, computed exactly: flows are fluid, and get their rates at once. A subclass says
/// how the links are shared. Each route has one clock of service received, so an event costs O(log flows).
class FluidNetwork {
public:
    /// Takes the route, the flow, and when its last bit is served, in seconds.
    using OnServed = std::function<void(std::size_t, const FlowSpec&, double)>;

    explicit FluidNetwork(OnServed onServed) : onServed_(std::move(onServed)) {}
    virtual ~FluidNetwork() = default;

    /// Each returns the index of what it added.
    std::size_t addLink(Rate capacity);
    std::size_t addRoute(std::vector<std::size_t> links, Bytes packetLength);
    /// Gives an index to another route. The one that had it must have no flows.
    void replaceRoute(std::size_t route, std::vector<std::size_t> links, Bytes packetLength);

    void start(std::size_t route, const FlowSpec& flow);
    void stopLongLived(Time now, std::size_t route);
    void setLongLived(std::size_t route, std::int64_t flows);
    /// Traffic that takes its rate whatever others get. A negative rate takes it away again.
    void addFixedLoad(Time now, std::size_t route, Rate rate);
    void setCapacity(Time now, std::size_t link, Rate capacity);
    /// The same for a network that has no flows, at no cost.
    void noteCapacity(std::size_t link, Rate capacity) { links_[link].capacity = capacity.bps(); }
    void advance(Time now);

    bool crosses(std::size_t route, std::size_t link) const {
        return std::count(routes_[route].links.begin(), routes_[route].links.end(), link) > 0;
    }
    Rate slowestLink(std::size_t route) const;

protected:
    struct Job {
        double doneAt;  // On the route's clock.
        FlowSpec flow;
        bool operator<(const Job& other) const { return doneAt > other.doneAt; }
    };

    struct Route {
        std::vector<std::size_t> links;
        double packetBits = 0;
        std::priority_queue<Job> jobs;
        std::int64_t longLived = 0;
        double served = 0;  // The clock, in bits.
        double rate = 0;    // At which it runs.
    };

    struct Link {
        double capacity = 0;
        double fixedLoad = 0;
        double spare = 0;
    };

    /// Sets each route's rate, out of the links' `spare`.
    virtual void share() = 0;
    /// Called before a job joins or leaves a route.
    virtual void prepareChange(Route& /*route*/) {}

    std::vector<Link> links_;
    std::vector<Route> routes_;

private:
    void serve(double until);
    void shareAnew();

    OnServed onServed_;
    double now_ = 0;
};

}  // namespace rcp
