#include "rcp/sender/Receiver.h"

namespace rcp {

Sequence Receiver::receive(Range range) {
    Sequence fresh = 0;
    arrived_.add(range, [&](Range part) { fresh += part.size(); });
    if (range.begin > arrived_.next()) {
        const Range island = arrived_.islandAround(range.begin);
        auto* replaced = std::find_if(recent_.begin(), recent_.end() - 1, [&](Sequence position) {
            return island.contains(position) || position <= arrived_.next();
        });
        std::rotate(recent_.begin(), replaced, replaced + 1);
        recent_.front() = range.begin;
    }
    return fresh;
}

// RFC 2018 §4: the newest segment's block comes first, and recent ones are repeated in case ACKs are lost.
Ack Receiver::ack() const {
    Ack result;
    result.next = arrived_.next();
    if (!arrived_.hasGaps()) {
        return result;
    }
    for (const Sequence position : recent_) {
        auto* const end = result.blocks.begin() + result.blockCount;
        const bool listed = std::any_of(result.blocks.begin(), end, [&](Range b) { return b.contains(position); });
        if (position > result.next && !listed) {
            *end = arrived_.islandAround(position);
            ++result.blockCount;
        }
    }
    return result;
}

}  // namespace rcp
