#include "rcp/router/ZombieList.h"

#include <algorithm>

namespace rcp {

void ZombieList::add(std::uint64_t flow, Random& random) {
    ++packets_;
    if (const auto found = copies_.find(flow); found != copies_.end()) {
        hits_ += found->second / static_cast<double>(entries_.size());
    }
    if (entries_.size() < size_) {
        entries_.push_back(flow);
        ++copies_[flow];
    } else if (random.uniform() < replaceProbability_) {
        std::uint64_t& entry = entries_[static_cast<std::size_t>(random.uniform() * static_cast<double>(size_))];
        ++copies_[flow];
        if (--copies_[entry] == 0) {
            copies_.erase(entry);
        }
        entry = flow;
    }
}

double ZombieList::takeEstimate() {
    if (packets_ == 0) {
        entries_.clear();
        copies_.clear();
    }
    // Without a hit, all that is known is that each packet was of another flow.
    const double estimate = hits_ > 0 ? packets_ / hits_ : packets_;
    packets_ = hits_ = 0;
    return estimate;
}

}  // namespace rcp
