#pragma once

#include "rcp/base/Random.h"
#include "rcp/router/RouterScheme.h"

namespace rcp {

/// Random Early Detection, counting packets, with its gentle and adaptive variants. See ned/RedQueue.ned.
class RedRouter : public RouterScheme {
public:
    RedRouter(const Parameters& queue, const Random& random) : queue_(queue), random_(random) {}

    Time start(Time now, const LinkState& link) override;
    Time tick(Time now, const LinkState& link) override;
    std::size_t arrive(Time now, PacketView& packet, const LinkState& link) override;
    bool depart(Time now, PacketView& packet, const LinkState& link) override;
    void reconfigure(const Parameters& queue) override;
    void report(Time now, const LinkState& link, const Gauge& gauge) override;

protected:
    void average(Time now, const LinkState& link);
    bool isCongested() const { return average_ >= minThreshold_; }
    /// What `arrive` answers once the average is up to date.
    std::size_t judge(PacketView& packet);
    double draw() { return random_.uniform(); }

private:
    void readSettings();
    double baseProbability() const;

    Parameters queue_;
    Random random_;
    double packetsPerSecond_ = 0;  // That the link carries.
    double minThreshold_ = 0;
    double maxThreshold_ = 0;
    double weight_ = 0;
    double maxProbability_ = 0;
    bool isGentle_ = false;
    bool waits_ = false;
    bool marks_ = false;
    double average_ = 0;
    double spared_ = 0;  // Packets since the last one that was hit.
    Time idleFrom_{};
};

}  // namespace rcp
