#pragma once

#include <omnetpp.h>

namespace rcpsim {

/// What the defaults need to know of a network, in seconds.
struct PathTimes {
    /// Of the network that a module is in, as far as that is built.
    static PathTimes around(const omnetpp::cComponent& module);

    /// The factor on time constants that were chosen for the paths of the Internet: 1 from an RTT of 10 ms up, less
    /// in proportion on a shorter path, and more if a packet takes over 10 ms on some link.
    double scale() const;

    double longestRtt = 0;     ///< Of a full packet through empty queues.
    double longestPacket = 0;  ///< The time that one takes on the slowest link.
};

}  // namespace rcpsim
