#pragma once

#include <vector>

#include "rcp/base/Units.h"

namespace embedded {

/// Finds the earliest of a fixed number of times; the lowest index wins a tie.
/// Each link delivers in order, so only its next arrival has to compete.
class Tournament {
public:
    explicit Tournament(std::size_t players) {
        while (leaves_ < players) {
            leaves_ *= 2;
        }
        nodes_.resize(2 * leaves_);
    }

    rcp::Time earliest() const { return nodes_[1].time; }
    std::size_t winner() const { return nodes_[1].player; }

    void set(std::size_t player, rcp::Time time) {
        std::size_t node = leaves_ + player;
        nodes_[node] = {time, player};
        for (; node > 1; node /= 2) {
            const std::size_t left = node & ~std::size_t{1};
            nodes_[node / 2] = nodes_[left + (nodes_[left + 1].time < nodes_[left].time ? 1 : 0)];
        }
    }

private:
    struct Node {
        rcp::Time time = rcp::never;
        std::size_t player = 0;
    };

    std::size_t leaves_ = 1;
    std::vector<Node> nodes_;
};

}  // namespace embedded
