#pragma once

#include <cstdint>

namespace embedded {

/// How a link takes part in a round.
enum class Fold : std::uint8_t {
    None,   ///< Its arrivals stay events.
    Inbox,  ///< Its delay is at least the round's length, so it can work through its packets afterwards.
    Host,   ///< Likewise, but its flows watch its queue, so it takes each packet at once.
    Entry,  ///< It is bare, and goes from a host to such links. A packet's time there is known as it is sent.
    Exit    ///< It is bare, and goes from one such link to a host. A packet's time there is known as it leaves that.
};

}  // namespace embedded
