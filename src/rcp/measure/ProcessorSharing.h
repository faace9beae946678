#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "rcp/traffic/FlowSpec.h"

namespace rcp {

/// The ideal that RCP aims at, computed exactly: flows are fluid, and get their max-min fair rates
/// at once. On one link that is processor sharing. Flows on one route all get the same rate, so
/// one clock of service received stands for them all, and an event costs O(log flows).
class ProcessorSharing {
public:
    /// Takes the route, the flow, and when its last bit is served, in seconds.
    using OnServed = std::function<void(std::size_t, const FlowSpec&, double)>;

    explicit ProcessorSharing(OnServed onServed) : onServed_(std::move(onServed)) {}

    /// Each returns the index of what it added.
    std::size_t addLink(Rate capacity);
    std::size_t addRoute(std::vector<std::size_t> links, Bytes packetLength);

    void start(std::size_t route, const FlowSpec& flow);
    void stopLongLived(Time now, std::size_t route);
    void setCapacity(Time now, std::size_t link, Rate capacity);
    void advance(Time now);
    void setLongLived(std::size_t route, std::int64_t flows);

    /// The bit/s of each flow that the link holds back, or not a number if it holds back none.
    double fairShare(std::size_t link) const { return links_[link].fairShare; }

private:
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
        double served = 0;  // Bits that a flow would have got, had it always been there.
        double rate = 0;
        bool settled = false;

        double flows() const { return static_cast<double>(jobs.size()) + static_cast<double>(longLived); }
    };

    struct Link {
        double capacity = 0;
        double spare = 0;
        double unsettledFlows = 0;
        double fairShare = NAN;
    };

    void serve(double until);
    void share();
    void settle(Route& route, double rate);

    OnServed onServed_;
    std::vector<Link> links_;
    std::vector<Route> routes_;
    double now_ = 0;
};

}  // namespace rcp
