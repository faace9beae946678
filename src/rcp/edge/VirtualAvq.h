#pragma once

#include <map>

#include "rcp/base/Mean.h"
#include "rcp/edge/PathProber.h"
#include "rcp/router/VirtualQueue.h"

namespace rcp {

/// AVQ at the ingress, for each flow, on what probes tell of the path (Chandrayana Algorithm 1).
/// See ned/edges/VirtualAvqEdge.ned.
class VirtualAvq final : public EdgeScheme {
public:
    VirtualAvq(const Parameters& edge, Time returnDelay, int group)
        : prober_(edge, returnDelay, group),
          alpha_(edge.number("alpha")),
          gamma_(edge.number("gamma")),
          buffer_(edge.number("virtualBuffer")) {}

    bool enter(Time now, const EdgePacket& packet) override {
        const PathProber::Estimate& path = prober_.estimate(now);
        if (path.capacity == 0) {
            return true;
        }
        const double target = gamma_ * path.capacity;
        Flow& flow = flows_.try_emplace(packet.flow, Flow{{}, target}).first->second;
        const double elapsed = flow.queue.elapsed(now);
        const double limit = buffer_ * static_cast<double>(packet.length);
        const bool fits = flow.queue.offer(now, packet.length, flow.capacity / bitsPerByte, limit);
        flow.capacity = std::clamp(flow.capacity + alpha_ * (target - path.demand) * elapsed, 0.0, target);
        if (fits) {
            return true;
        }
        ++signals_;
        packet.ecn = packet.ecn == Ecn::NotCapable ? packet.ecn : Ecn::Marked;
        return packet.ecn == Ecn::Marked;
    }

    void flowEnded(std::uint64_t flow) override { flows_.erase(flow); }
    Time tick(Time now, const SendProbe& send) override { return prober_.tick(now, send); }

    void probeArrived(Time now, int number) override {
        prober_.probeArrived(now, number);
        demand_.add(prober_.atEgress().demand);
    }

    void sample(const Gauge& gauge) const override {
        Mean capacity;
        for (const auto& entry : flows_) {
            capacity.add(entry.second.capacity);
        }
        gauge("pathDemand", prober_.atEgress().demand);
        gauge("virtualCapacity", capacity.value());
    }

    void finish(const Gauge& gauge) const override {
        gauge("pathCapacity", prober_.atEgress().capacity);
        gauge("meanPathDemand", demand_.value());
        gauge("addedSignals", signals_);
    }

private:
    struct Flow {
        VirtualQueue queue;
        double capacity;  // In bit/s.
    };

    PathProber prober_;
    double alpha_;
    double gamma_;
    double buffer_;
    std::map<std::uint64_t, Flow> flows_;
    Mean demand_;
    double signals_ = 0;
};

}  // namespace rcp
