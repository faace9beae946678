#pragma once

#include "rcp/base/Parameters.h"
#include "rcp/router/RouterScheme.h"

namespace rcp {

/// The router of Dukkipati App. F. Line numbers in the source are that appendix's.
class RcpRouter final : public RouterScheme {
public:
    /// See ned/RcpQueue.ned.
    struct Settings {
        explicit Settings(const Parameters& parameters);

        double alpha;
        double beta;
        double eta;
        double initialRateShare;
        double minBytesPerRtt;
        Time initialRtt;
        Time maxUpdateInterval;
        Time maxRtt;
    };

    explicit RcpRouter(const Parameters& parameters) : settings_(parameters) {}

    Time start(Time now, const LinkState& link) override;
    Time tick(Time now, const LinkState& link) override;
    void arrive(const PacketView& packet) override;
    bool depart(PacketView& packet) override;
    void report(const Gauge& gauge) const override;

    Rate rate() const { return rate_; }
    Time meanRtt() const { return fromSeconds(meanRtt_); }

private:
    void averageRtt(Rate capacity);
    void updateRate(const LinkState& link);
    Time beginInterval(Time now);

    Settings settings_;
    Rate rate_;           // R
    double meanRtt_ = 0;  // d, in seconds
    Time interval_{};     // T
    Bytes inputBytes_ = 0;
    double rttSum_ = 0;
    std::int64_t rttCount_ = 0;
};

}  // namespace rcp
