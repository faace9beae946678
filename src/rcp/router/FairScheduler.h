#pragma once

#include "rcp/router/RouterScheme.h"

namespace rcp {

/// Shares a link between the classes by weight, in bytes. An idle class's share goes to the other.
class FairScheduler {
public:
    virtual ~FairScheduler() = default;

    /// `heads` are as in RouterScheme::nextClass. The weights are above zero, add up to 1, and may change at any time.
    virtual std::size_t next(const PerClass<Bytes>& heads, const PerClass<double>& weights) = 0;
};

/// Weighted fair queueing in its self-clocked form: virtual time is the finish tag of the packet
/// last sent. Only first packets have tags, so a new weight applies to those that already wait.
class WeightedFairQueueing final : public FairScheduler {
public:
    std::size_t next(const PerClass<Bytes>& heads, const PerClass<double>& weights) override;

private:
    PerClass<double> start_{};  // Relative to the virtual time.
};

class DeficitRoundRobin final : public FairScheduler {
public:
    /// The classes share this many bytes in each round.
    explicit DeficitRoundRobin(double quantum) : quantum_(quantum) {}

    std::size_t next(const PerClass<Bytes>& heads, const PerClass<double>& weights) override;

private:
    double quantum_;
    PerClass<double> deficit_{};
    std::size_t turn_ = 0;
};

}  // namespace rcp
