#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/measure/CompletionTimes.h"
#include "rcp/measure/ProcessorSharing.h"
#include "rcp/measure/RateHistory.h"
#include "rcp/measure/ShortestRemaining.h"

namespace rcp {

/// Runs the same flows as the real network under each ideal schedule that is on.
class IdealFlows {
public:
    /// Takes the route, the flow, and its completion time in seconds.
    using OnCompleted = std::function<void(Ideal, std::size_t, const FlowSpec&, double)>;

    /// Takes the parameters of ned/ChainMonitor.ned, or of its kin.
    explicit IdealFlows(const Parameters& monitor)
        : hasSharing_(monitor.flag("processorSharing")), hasShortestFirst_(monitor.flag("srpt")) {}
    IdealFlows(const IdealFlows&) = delete;
    IdealFlows& operator=(const IdealFlows&) = delete;

    bool hasSharing() const { return hasSharing_; }
    /// How many schedules are on.
    int count() const { return (hasSharing_ ? 1 : 0) + (hasShortestFirst_ ? 1 : 0); }

    /// Calls `change(FluidNetwork&)` for the network of each schedule that is on.
    template <typename Change>
    void apply(const Change& change) {
        if (hasSharing_) {
            change(sharing_);
        }
        if (hasShortestFirst_) {
            change(shortestFirst_);
        }
    }

    /// Returns its number.
    std::size_t addLink(Rate capacity);
    /// `route` is the next number, or that of a route whose flows have all been handed over.
    void setRoute(std::size_t route, const std::vector<std::size_t>& links, Bytes packetLength, Time delay,
                  Time returnDelay);
    void setCapacity(Time now, std::size_t link, Rate capacity);

    /// Hands over the flows that have completed by now. So the end of the run cuts them off as it does real ones.
    void takeCompleted(Time now, const OnCompleted& onCompleted);
    /// The seconds that a flow would take if it had its path to itself.
    double timeAlone(std::size_t route, const FlowSpec& flow) const;
    /// The bits that a flow on the route would have got by now at its max-min fair rate. Without
    /// processor sharing it is not a number.
    double fairlyServed(Time now, std::size_t route);
    double fairShare(std::size_t link) const { return sharing_.fairShare(link); }

private:
    struct Route {
        Time delay{};
        Time returnDelay{};
        double packetBits = 0;
        RateHistory slowestLink;
    };

    /// A flow that has been served, and whose last packet is still on its way.
    struct Completion {
        Ideal ideal;
        std::size_t route;
        FlowSpec flow;
        double at;
    };

    FluidNetwork::OnServed noting(Ideal ideal);
    double latency(std::size_t route, const FlowSpec& flow) const;

    bool hasSharing_;
    bool hasShortestFirst_;
    std::vector<Route> routes_;
    std::vector<Completion> completions_;
    ProcessorSharing sharing_{noting(Ideal::ProcessorSharing)};
    ShortestRemaining shortestFirst_{noting(Ideal::ShortestRemaining)};
};

}  // namespace rcp
