#pragma once

#include <deque>
#include <vector>

namespace embedded {

/// Objects that are reused instead of freed. Their addresses never change, and `take` hands one out
/// as it was given back. The last one in is the first one out, because that one is still in the cache.
template <typename T>
class Pool {
public:
    T* take() {
        if (idle_.empty()) {
            return &all_.emplace_back();
        }
        T* object = idle_.back();
        idle_.pop_back();
        return object;
    }

    void give(T* object) { idle_.push_back(object); }

private:
    std::deque<T> all_;
    std::vector<T*> idle_;
};

}  // namespace embedded
