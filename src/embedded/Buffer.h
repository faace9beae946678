#pragma once

#include <algorithm>
#include <memory>

namespace embedded {

/// A vector of plain structs that are filled in where they lie. With std::vector each would first be written to the
/// stack, and copying a struct whose fields were just written stalls the processor.
template <typename T>
class Buffer {
public:
    T* begin() const { return items_.get(); }
    T* end() const { return end_; }
    std::size_t size() const { return static_cast<std::size_t>(end_ - begin()); }
    std::size_t capacity() const { return static_cast<std::size_t>(limit_ - begin()); }
    bool empty() const { return end_ == begin(); }
    bool isFull() const { return end_ == limit_; }

    template <typename... Fields>
    void add(Fields... fields) {
        if (isFull()) {
            reserve(size() + 1);
        }
        *end_++ = T{fields...};
    }

    void addAll(const T* first, const T* last) {
        const std::size_t before = size();
        resize(before + static_cast<std::size_t>(last - first));
        std::copy(first, last, begin() + before);
    }

    /// New items have any value.
    void resize(std::size_t count) {
        if (count > capacity()) {
            reserve(count);
        }
        end_ = begin() + count;
    }

    T takeLast() { return *--end_; }
    void clear() { end_ = begin(); }
    void eraseBefore(T* kept) { end_ = kept == end_ ? begin() : std::copy(kept, end_, begin()); }

    [[gnu::cold, gnu::noinline]] void reserve(std::size_t least) {
        constexpr std::size_t firstRoom = 8;
        const std::size_t room = std::max({least, 2 * size(), firstRoom});
        auto larger = std::make_unique<T[]>(room);
        end_ = std::copy(begin(), end_, larger.get());
        items_ = std::move(larger);
        limit_ = begin() + room;
    }

    void swap(Buffer& other) {
        std::swap(items_, other.items_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }

private:
    std::unique_ptr<T[]> items_;
    T* end_ = nullptr;
    T* limit_ = nullptr;
};

}  // namespace embedded
