#pragma once

#include <unordered_map>
#include <vector>

#include "rcp/base/Random.h"

namespace rcp {

/// Estimates the number of flows from a fixed list of recent packets' flows (Dukkipati §6.2.1).
/// With N equal flows a packet matches a random entry with probability 1/N.
///
/// Each packet is compared with the whole list instead of one entry. That has the same mean, but a
/// thousand flows would otherwise take a hundred thousand packets to count.
class ZombieList {
public:
    ZombieList(std::size_t size, double replaceProbability) : size_(size), replaceProbability_(replaceProbability) {}

    void add(std::uint64_t flow, Random& random);
    /// The estimate from the packets since the last call. With none it is 0, and the list starts afresh.
    double takeEstimate();

private:
    std::size_t size_;
    double replaceProbability_;
    std::vector<std::uint64_t> entries_;
    std::unordered_map<std::uint64_t, int> copies_;
    double packets_ = 0;
    double hits_ = 0;
};

}  // namespace rcp
