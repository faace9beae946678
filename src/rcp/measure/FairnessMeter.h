#pragma once

#include <array>
#include <functional>

#include "rcp/base/Parameters.h"
#include "rcp/base/Prefetch.h"
#include "rcp/measure/ConvergenceClock.h"
#include "rcp/measure/JainSeries.h"

namespace rcp {

/// How evenly the long-lived flows share the network, and how soon they reach their max-min fair rates.
/// It needs no timer: call `catchUp` before anything else that happens at a time.
class FairnessMeter {
public:
    /// The bits that a flow on a route would have got by some time at its fair rate. Times do not run backwards.
    using FairlyServed = std::function<double(Time, std::size_t)>;

    /// `parameters` are those of ned/MonitorBase.ned, whose path is `module`.
    FairnessMeter(Recorder& recorder, const std::string& module, const Parameters& parameters, Time warmup,
                  FairlyServed fairlyServed);

    void addGroup(const std::string& module, double packetBits);
    /// A new route has this number. No running flow has it.
    void setRoute(std::size_t route) {
        routes_.resize(std::max(routes_.size(), route + 1));
        routes_[route] = {};
    }

    void catchUp(Time now) {
        while (now >= windowEnd_) {
            closeWindow(now);
        }
    }

    /// `rtt` is that of propagation. Returns the flow's number.
    int flowStarted(Time now, std::size_t group, std::size_t route, Time rtt);
    void packetDelivered(int flow) { ++inWindow_[static_cast<std::size_t>(flow)]; }
    /// A negative number stands for no flow.
    [[gnu::always_inline]] void prefetch(int flow) const { rcp::prefetch(inWindow_.data() + std::max(flow, 0)); }
    void flowStopped(Time now, int flow);
    /// The fair rates have changed for some other reason.
    void disturb(Time now) { clock_.disturb(now); }

    void sample(Time now);
    void finish(Time now);
    /// After `finish`: how the flows' rates compare with their max-min fair ones.
    void recordMaxMin(Time now);

private:
    static constexpr std::size_t levels = 16;

    struct Flow {
        std::array<double, levels> inLevel{};  // Packets, as is the next.
        double measured = 0;
        double fairBits = 0;  // Since the warm-up. While it runs, less its route's clock.
        std::size_t group = 0;
        std::size_t route = 0;
        Time rtt{};
        Period life;
    };

    struct Group {
        JainSeries series;
        double packetBits = 0;
        std::string module;
    };

    struct Route {
        double fairlyServed = 0;
        double fairInWindow = 0;
    };

    void closeWindow(Time now);
    void checkConvergence(Time now);
    void closeLevel(std::size_t level);
    void countWindow(std::size_t index);

    Recorder& recorder_;
    std::string module_;
    Time warmup_;
    Time timescale_;
    double tolerance_;
    FairlyServed fairlyServed_;
    Time windowEnd_;
    std::vector<Flow> flows_;
    std::vector<std::int64_t> inWindow_;  // Packets, by flow. It is apart, so as to stay in the cache.
    std::vector<std::size_t> running_;
    std::vector<Group> groups_;
    std::vector<Route> routes_;
    JainSeries all_;
    ConvergenceClock clock_;
};

}  // namespace rcp
