#pragma once

#include "rcp/router/RateLaw.h"

namespace rcp {

/// Long-lived flows of one RTT on one link, as a fluid. It has no limit on its buffer, and the router knows the RTT.
struct FluidLink {
    double capacity;  ///< In bit/s.
    double flows;
    double rtt;  ///< Of propagation, in seconds.
    double maxUpdateInterval;
    double minBytesPerRtt;
    double eta;
    double alpha;
    double beta;
};

/// A rate in bit/s, and a queue in bits.
struct FluidState {
    double rate = 0;
    double queue = 0;
};

/// Where a law leaves both the rate and the queue as they are.
struct Rest {
    /// They differ if it rests anywhere between them. The queue of the last is infinite if that has no end.
    FluidState first, last;
    /// The natural logarithm of what a small disturbance of the first grows by in a round trip.
    /// It is 0 if that is too small to tell, and has one sign for all up to the last.
    double growth = 0;
    /// The least and the most that it comes to in the long run, if it grows.
    FluidState lowest{}, highest{};
};

/// By rising rate, and then queue. There are none if the queue grows without end. Throws InputError.
std::vector<Rest> findRests(RateLaw law, const FluidLink& link);

}  // namespace rcp
