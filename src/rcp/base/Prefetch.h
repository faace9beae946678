#pragma once

#include <cstddef>

namespace rcp {

constexpr std::size_t cacheLine = 64;

/// Starts to load memory that will soon be needed. The address need not be valid.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes = 1) {
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine) {
        __builtin_prefetch(static_cast<const char*>(start) + offset);
    }
}

}  // namespace rcp
