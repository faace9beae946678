#pragma once

#include <algorithm>

#include "rcp/base/Units.h"

namespace embedded {

/// Whether hops are folded into rounds. Results are the same either way.
enum class Folding : std::uint8_t { WhereItPays, Never, Always };

/// Chooses the length of the next round from the traffic of late. A round looks at every link, so it must move
/// enough packets to be worth that. But they must be few enough to stay in the cache until the hosts take them.
class RoundLength {
public:
    RoundLength() = default;
    RoundLength(rcp::Time lookahead, std::size_t links, Folding folding)
        : longest_(folding == Folding::Never ? rcp::Time::zero() : lookahead),
          length_(folding == Folding::Always ? lookahead : rcp::Time::zero()),
          fewestHops_(folding == Folding::Always ? 0 : 16 + static_cast<double>(links) / 16),
          mostHops_(std::max<std::size_t>(1024, 8 * links)) {}

    /// Zero if it is better to take each arrival as an event.
    rcp::Time next() const { return length_; }
    /// Without rounds, call `observe` after so many arrivals.
    std::size_t hopsToObserve() const { return mostHops_ / 2; }

    /// So many packets have come to the end of a link in this time.
    void observe(std::size_t hops, rcp::Time elapsed) {
        constexpr int enough = 8;
        hops_ += hops;
        elapsed_ += elapsed;
        if (++observations_ < enough && hops_ < hopsToObserve()) {
            return;
        }
        const double gap = rcp::toSeconds(elapsed_) / static_cast<double>(std::max<std::size_t>(hops_, 1));
        const rcp::Time full = std::max(rcp::fromSeconds(gap * static_cast<double>(mostHops_)), rcp::Time{1});
        length_ = rcp::toSeconds(longest_) >= gap * fewestHops_ ? std::min(longest_, full) : rcp::Time::zero();
        hops_ = 0;
        elapsed_ = {};
        observations_ = 0;
    }

private:
    rcp::Time longest_{};
    rcp::Time length_{};
    double fewestHops_ = 0;
    std::size_t mostHops_ = 1024;
    std::size_t hops_ = 0;
    rcp::Time elapsed_{};
    int observations_ = 0;
};

}  // namespace embedded
