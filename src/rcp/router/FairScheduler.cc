#include "rcp/router/FairScheduler.h"

namespace rcp {

std::size_t WeightedFairQueueing::next(const PerClass<Bytes>& heads, const PerClass<double>& weights) {
    PerClass<double> finish{};
    for (std::size_t i = 0; i < classCount; ++i) {
        finish[i] = heads[i] > 0 ? start_[i] + static_cast<double>(heads[i]) / weights[i] : INFINITY;
    }
    const auto chosen = static_cast<std::size_t>(std::min_element(finish.begin(), finish.end()) - finish.begin());
    // A raised weight can put a tag in the past, but virtual time must not run backwards.
    const double advance = std::max(finish[chosen], 0.0);
    for (std::size_t i = 0; i < classCount; ++i) {
        start_[i] = heads[i] > 0 && i != chosen ? start_[i] - advance : 0;
    }
    return chosen;
}

std::size_t DeficitRoundRobin::next(const PerClass<Bytes>& heads, const PerClass<double>& weights) {
    while (heads[turn_] == 0 || deficit_[turn_] < static_cast<double>(heads[turn_])) {
        if (heads[turn_] == 0) {
            deficit_[turn_] = 0;
        }
        turn_ = (turn_ + 1) % classCount;
        deficit_[turn_] += quantum_ * weights[turn_];
    }
    deficit_[turn_] -= static_cast<double>(heads[turn_]);
    return turn_;
}

}  // namespace rcp
