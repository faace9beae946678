#pragma once

#include <cstddef>

namespace rcp {

constexpr std::size_t cacheLine = 64;

/// Starts to load memory that will soon be needed. The address need not be valid.
///
/// Whatever does nothing but call this must always be inlined too. Otherwise GCC finds it without effect, and drops it.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes = 1) {
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine) {
        __builtin_prefetch(static_cast<const char*>(start) + offset);
    }
}

}  // namespace rcp
