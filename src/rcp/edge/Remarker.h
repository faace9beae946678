#pragma once

#include <map>

#include "rcp/base/Mean.h"
#include "rcp/base/Random.h"
#include "rcp/edge/EdgeScheme.h"
#include "rcp/edge/ExponentEstimator.h"
#include "rcp/edge/LossEstimator.h"

namespace rcp {

/// Turns the congestion that the network signals to a flow into as much as makes it behave as if it
/// had the target's utility function (Chandrayana §5.5 and §5.6). See ned/edges/RemarkingEdge.ned.
class Remarker final : public EdgeScheme {
public:
    Remarker(const Parameters& edge, Time pathDelay, const Random& random);

    /// g(p) of Eq. 5.10, for a flow with this exponent.
    double price(double loss, double exponent) const;

    bool enter(Time now, const EdgePacket& packet) override;
    bool leave(Time now, std::uint64_t flowId, Sequence sequence) override;
    bool returnAck(Time now, std::uint64_t flowId, bool echoesMark) override;
    void flowEnded(std::uint64_t flow) override { flows_.erase(flow); }
    void sample(const Gauge& gauge) const override;
    void finish(const Gauge& gauge) const override;

private:
    struct Flow {
        LossEstimator loss;
        ExponentEstimator estimator;
        Sequence expected = 0;
        Time lastSignal = -never;
        bool wasEchoing = false;
        bool hidesEcho = false;
        bool owesCwr = false;
    };

    Flow& flowAt(std::uint64_t flow);
    void countPacket(Time now, Flow& flow) const;
    void countSignal(Time now, Flow& flow) const;
    double priceFor(const Flow& flow) const;
    bool addsSignal(Time now, Flow& flow);
    template <typename Measure>
    double meanOf(const Measure& measure) const;

    LossEstimator::Settings lossSettings_;
    bool drops_;
    bool estimates_;
    double exponent_;
    double gainRatio_;
    double targetExponent_;
    double targetGainRatio_;
    Time binTime_;
    Random random_;
    std::map<std::uint64_t, Flow> flows_;
    double added_ = 0;
};

}  // namespace rcp
