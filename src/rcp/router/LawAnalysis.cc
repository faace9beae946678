#include "rcp/router/LawAnalysis.h"

#include <deque>
#include <limits>

namespace rcp {
namespace {

constexpr int pointsPerStretch = 2000;
constexpr double longestQueue = 1000;  // In bandwidth-delay products.
constexpr double mostUpdatesPerRtt = 10'000;
constexpr int rounds = 1000;
constexpr int roundsToSettle = rounds / 4;
constexpr double disturbance = 1e-6;
constexpr double leastGrowth = 1e-4;  // Less is within the error of the method.
constexpr double infinity = std::numeric_limits<double>::infinity();

double positionOf(int point) {
    return static_cast<double>(point) / pointsPerStretch;
}

class Analysis {
public:
    Analysis(RateLaw law, const FluidLink& link) : law_(std::move(law)), link_(link) {}

    std::vector<Rest> rests() {
        const int points = (canFillLink() ? 2 : 1) * pointsPerStretch;
        std::vector<Rest> found;
        int before = 1;
        for (int point = 0; point <= points; ++point) {
            const int drift = driftAt(positionOf(point));
            if (drift == 0) {
                const int first = point;
                while (point < points && driftAt(positionOf(point + 1)) == 0) {
                    ++point;
                }
                addRange(first, point, found);
            } else if (drift != before && before != 0) {
                found.push_back(judged(stateAt(turnBefore(positionOf(point))), true));
            }
            before = drift;
        }
        return found;
    }

private:
    /// The rates of the last round trip, the newest first, and the queue.
    struct Motion {
        std::deque<double> rates;
        double queue;
    };

    bool canFillLink() const { return link_.eta * link_.flows >= 1; }
    double pipe() const { return link_.capacity * link_.rtt; }
    double rttWith(double queue) const { return link_.rtt + queue / link_.capacity; }
    double intervalWith(double queue) const { return std::min(link_.maxUpdateInterval, rttWith(queue)); }
    double floorWith(double queue) const { return link_.minBytesPerRtt * bitsPerByte / rttWith(queue); }

    /// The queue is steady along one curve: empty while the rate rises from 0 to 1, and then growing up to 2.
    FluidState stateAt(double position) const {
        const double full = link_.capacity * std::min(link_.eta, 1 / link_.flows);
        if (position < 1) {
            const double floor = std::min(floorWith(0), full);
            return {floor * std::pow(full / floor, position), 0};
        }
        return {full, longestQueue * pipe() * std::pow(position - 1, 4)};
    }

    double nextRate(FluidState state, double input, double interval) {
        const double target = link_.eta * link_.capacity;
        const Rate next = law_.next(
            {state.rate, target, input, state.queue, interval, rttWith(state.queue), link_.alpha, link_.beta});
        return std::min(std::max(next.bps(), floorWith(state.queue)), target);
    }

    double changeAt(double position) {
        const FluidState state = stateAt(position);
        return nextRate(state, link_.flows * state.rate, intervalWith(state.queue)) / state.rate - 1;
    }

    /// The sign of the change, which is 0 within rounding.
    int driftAt(double position) {
        const double change = changeAt(position);
        return std::abs(change) < 1e-14 ? 0 : change > 0 ? 1 : -1;
    }

    /// Where the change turns, since the last point. A law that jumps there has no true rest, and proves unstable.
    double turnBefore(double high) {
        const bool rises = changeAt(high) > 0;
        double low = std::max(high - 1.0 / pointsPerStretch, 0.0);
        for (int halving = 0; halving < 60; ++halving) {
            const double middle = (low + high) / 2;
            ((changeAt(middle) > 0) == rises ? high : low) = middle;
        }
        return high;
    }

    /// It rests at all these points. They are parted where the verdict changes.
    void addRange(int first, int last, std::vector<Rest>& found) {
        const auto sign = [](double growth) { return (growth > 0 ? 1 : 0) - (growth < 0 ? 1 : 0); };
        // A queue that may rest anywhere need not return.
        const bool heedsQueue = stateAt(positionOf(first)).queue == stateAt(positionOf(last)).queue;
        // Many updates in a round trip make each verdict slow.
        const int stride = 4 + static_cast<int>(link_.rtt / intervalWith(0) / 2);
        for (int point = first; point <= last; point += stride) {
            const Rest rest = judged(stateAt(positionOf(point)), heedsQueue);
            if (point == first || sign(rest.growth) != sign(found.back().growth)) {
                found.push_back(rest);
            }
            found.back().last = stateAt(positionOf(std::min(point + stride - 1, last)));
        }
        if (positionOf(last) == 2) {
            found.back().last.queue = infinity;
        }
    }

    Rest judged(const FluidState& state, bool heedsQueue) {
        Rest rest{state, state};
        rest.growth = std::max(growthOf(state, disturbance, heedsQueue), growthOf(state, -disturbance, heedsQueue));
        rest.growth = std::abs(rest.growth) < leastGrowth ? 0 : rest.growth;
        rest.lowest = {infinity, infinity};
        Motion motion = disturbed(rest.first, 1000 * disturbance);
        for (int round = 0; round < rounds; ++round) {
            advance(motion, rest.first, [&](double rate, double queue) {
                if (round >= rounds - roundsToSettle) {
                    rest.lowest = {std::min(rest.lowest.rate, rate), std::min(rest.lowest.queue, queue)};
                    rest.highest = {std::max(rest.highest.rate, rate), std::max(rest.highest.queue, queue)};
                }
            });
        }
        return rest;
    }

    // The thesis's law rests where the queue meets its floor, and has no linear form there. So the disturbance is
    // followed, and scaled back after each round.
    double growthOf(const FluidState& state, double share, bool heedsQueue) {
        Motion motion = disturbed(state, share);
        double growth = 0;
        double time = 0;
        for (int round = 0; round < rounds; ++round) {
            const double passed = advance(motion, state, [](double /*rate*/, double /*queue*/) {});
            double size = heedsQueue ? std::abs(motion.queue - state.queue) / pipe() : 0;
            for (const double rate : motion.rates) {
                size += std::abs(rate / state.rate - 1) / static_cast<double>(motion.rates.size());
            }
            if (size < 1e-6 * disturbance) {
                return -infinity;
            }
            for (double& rate : motion.rates) {
                rate = state.rate + (rate - state.rate) * disturbance / size;
            }
            motion.queue = heedsQueue ? state.queue + (motion.queue - state.queue) * disturbance / size : state.queue;
            // The size swings, and with weights that fade in and out it matters little where in a swing this ends.
            const double weight = std::pow(std::max((round - roundsToSettle) * (rounds - round), 0), 2);
            growth += weight * std::log(size / disturbance);
            time += weight * passed;
        }
        return growth * link_.rtt / time;
    }

    Motion disturbed(const FluidState& state, double share) const {
        const auto updates = static_cast<std::size_t>(link_.rtt / intervalWith(state.queue));
        return {std::deque<double>(updates + 2, state.rate * (1 + share)), state.queue};
    }

    /// By about a round trip, and returns by how long. Packets are stamped as they leave, so the queue adds no lag.
    template <typename Visit>
    double advance(Motion& motion, const FluidState& rest, const Visit& visit) {
        const double interval = intervalWith(rest.queue);
        const std::size_t lag = motion.rates.size() - 2;
        const double older = link_.rtt / interval - static_cast<double>(lag);
        for (std::size_t update = 0; update <= lag; ++update) {
            const double input = link_.flows * ((1 - older) * motion.rates[lag] + older * motion.rates[lag + 1]);
            motion.queue = std::max(motion.queue + (input - link_.capacity) * interval, 0.0);
            motion.rates.push_front(nextRate({motion.rates.front(), motion.queue}, input, interval));
            motion.rates.pop_back();
            visit(motion.rates.front(), motion.queue);
        }
        return static_cast<double>(lag + 1) * interval;
    }

    RateLaw law_;
    FluidLink link_;
};

}  // namespace

std::vector<Rest> findRests(RateLaw law, const FluidLink& link) {
    if (!(link.rtt <= mostUpdatesPerRtt * link.maxUpdateInterval)) {
        throw InputError("the RTT may be at most 10,000 update intervals");
    }
    if (link.flows * link.minBytesPerRtt * bitsPerByte >= link.capacity * link.rtt) {
        throw InputError("so many flows fill this link even at the router's lowest rate");
    }
    return Analysis(std::move(law), link).rests();
}

}  // namespace rcp
