#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "rcp/base/Prefetch.h"

namespace rcp {

/// A first-in, first-out queue. Unlike std::deque it allocates nothing while it is empty, and
/// nothing more once it has reached its working size. Every link and flow has some, so it is small.
template <typename T>
class Ring {
public:
    /// For a loop over a ring that does not change meanwhile. Its fields stay in registers.
    struct View {
        const T& operator[](std::size_t index) const { return slots[(head + index) & mask]; }

        const T* slots;
        std::size_t head, size, mask;
    };

    View view() const { return {slots_.get(), head_, size_, mask_}; }
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    T& operator[](std::size_t index) { return slots_[(head_ + index) & mask_]; }
    const T& operator[](std::size_t index) const { return slots_[(head_ + index) & mask_]; }
    T& front() { return slots_[head_]; }
    const T& front() const { return slots_[head_]; }

    /// Loads both of its ends.
    [[gnu::always_inline]] void prefetch() const {
        for (const std::uint32_t place : {head_, head_ + 2, head_ + size_}) {
            rcp::prefetch(slots_.get() + (place & mask_));
        }
    }

    /// Adds a slot, which the caller is to fill. Copying a struct whose fields were just written stalls the processor.
    T& extend() {
        if (size_ == mask_ + 1) {
            grow();
        }
        return slots_[(head_ + size_++) & mask_];
    }

    void push(T value) { extend() = value; }

    // One that is often empty thus stays in one cache line.
    void pop(std::size_t count = 1) {
        size_ -= static_cast<std::uint32_t>(count);
        head_ = (head_ + static_cast<std::uint32_t>(count)) & mask_ & -static_cast<std::uint32_t>(size_ != 0);
    }

    void erase(std::size_t index) {
        for (; index > 0; --index) {
            (*this)[index] = (*this)[index - 1];
        }
        pop();
    }

private:
    static constexpr std::uint32_t firstCapacity = 8;

    [[gnu::cold, gnu::noinline]] void grow() {
        const std::uint32_t capacity = slots_ ? 2 * size_ : firstCapacity;
        if (capacity == 0) {
            throw std::bad_alloc();
        }
        auto larger = std::make_unique<T[]>(capacity);
        for (std::size_t i = 0; i < size_; ++i) {
            larger[i] = (*this)[i];
        }
        slots_.swap(larger);
        head_ = 0;
        mask_ = capacity - 1;
    }

    std::unique_ptr<T[]> slots_;
    std::uint32_t head_ = 0;
    std::uint32_t size_ = 0;
    std::uint32_t mask_ = ~std::uint32_t{0};  // One less than the capacity.
};

}  // namespace rcp
