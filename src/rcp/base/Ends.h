#pragma once

#include <cstdint>

namespace rcp {

/// The nodes between which a flow's data goes. A Testbed's hosts are its first nodes, so their indices are the same.
struct Ends {
    std::uint32_t source = 0;
    std::uint32_t destination = 0;
};

}  // namespace rcp
