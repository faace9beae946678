#pragma once

#include "rcp/router/RouterScheme.h"

namespace rcp {

/// XCP's router, as its Internet-Draft (draft-falk-xcp-spec) has it: Zhang's Eq. 1 in units of
/// throughput. It counts in bytes and seconds. See ned/XcpQueue.ned.
class XcpRouter final : public RouterScheme {
public:
    explicit XcpRouter(const Parameters& queue);

    Time start(Time now, const LinkState& link) override;
    Time tick(Time now, const LinkState& link) override;
    std::size_t arrive(Time now, PacketView& packet, const LinkState& link) override;
    bool depart(Time now, PacketView& packet, const LinkState& link) override;
    void reconfigure(const Parameters& queue) override;
    void report(Time now, const LinkState& link, const Gauge& gauge) override;

private:
    /// Feedback of one sign: what is left to hand out in this interval, and at what rate.
    struct Pool {
        double left = 0;
        double perUnit = 0;
    };

    /// What has arrived in this interval.
    struct Input {
        double bytes = 0;
        double intervals = 0;     // Σ X
        double weightedRtts = 0;  // Σ X · RTT
    };

    void control(Time now, const LinkState& link);
    void estimateQueue(Time now, const LinkState& link);

    double alpha_ = 0;
    double beta_ = 0;
    double gamma_ = 0;
    Time shortestInterval_;
    Time allowedQueue_;
    double maxRtt_;
    double meanRtt_;  // d
    Input input_;
    Pool positive_;
    Pool negative_;
    double aggregate_ = 0;  // φ
    Bytes persistentQueue_ = 0;
    Bytes lowestQueue_ = 0;
    Time lastControl_{};
    Time nextControl_{};
    Time nextQueueEstimate_{};
};

}  // namespace rcp
