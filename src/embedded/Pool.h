#pragma once

#include <sys/mman.h>

#include <memory>
#include <new>
#include <vector>

#include "embedded/Buffer.h"
#include "rcp/base/Prefetch.h"

namespace embedded {

/// Objects that are reused instead of freed. Their addresses never change, and `take` hands one out
/// as it was given back. The last one in is the first one out, because that one is still in the cache.
/// `T::bytesInUse` says how much of one is worth loading ahead.
template <typename T>
class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        for (T* block : blocks_) {
            std::destroy_n(block, block == blocks_.back() ? usedOfLast_ : perBlock);
            ::operator delete (block, std::align_val_t{blockBytes});
        }
    }

    T* take() {
        if (idle_.empty()) {
            return make();
        }
        // Deeper down they have long been idle.
        if (constexpr std::size_t ahead = 4; idle_.size() >= ahead) {
            rcp::prefetch(*(idle_.end() - ahead), T::bytesInUse);
        }
        return idle_.takeLast();
    }

    std::size_t inUse() const { return made_ - idle_.size(); }

    void give(T* object) { idle_.add(object); }

private:
    // One huge page. Spread over small ones, the packets in flight would each cost a walk of the page tables.
    static constexpr std::size_t blockBytes = 2U << 20U;
    static constexpr std::size_t perBlock = blockBytes / sizeof(T);

    [[gnu::cold, gnu::noinline]] T* make() {
        if (usedOfLast_ == perBlock) {
            blocks_.push_back(static_cast<T*>(::operator new (blockBytes, std::align_val_t{blockBytes})));
            usedOfLast_ = 0;
#ifdef MADV_HUGEPAGE
            madvise(blocks_.back(), blockBytes, MADV_HUGEPAGE);
#endif
        }
        ++made_;
        return new (blocks_.back() + usedOfLast_++) T();
    }

    std::vector<T*> blocks_;
    std::size_t usedOfLast_ = perBlock;
    std::size_t made_ = 0;
    Buffer<T*> idle_;
};

}  // namespace embedded
