#include "rcp/sender/Receiver.h"

#include <utility>

namespace rcp {

Receiver::Receiver(const SenderScheme& scheme, const HeaderFormat* format)
    : pause_(scheme.timer.shortest),
      format_(format),
      ackDelay_(scheme.ackDelay),
      quickAcks_(static_cast<std::uint8_t>(scheme.quickAcks)),
      markedBytes_(scheme.options.ecn && scheme.options.countsMarks ? 0 : Ack::notCounted) {
    if (format != nullptr) {
        echo_ = format == scheme.format && scheme.makeEcho ? scheme.makeEcho() : format->makeEcho();
    }
}

[[gnu::noinline]] void Receiver::hearSignal(bool isMarked, bool windowWasReduced, Bytes length) {
    const bool counts = markedBytes_ != Ack::notCounted;
    const bool hasChanged = std::exchange(wasMarked_, isMarked) != isMarked;
    const bool beginsEcho = isMarked && !echoesMark_;
    echoesMark_ = isMarked || (echoesMark_ && !windowWasReduced);
    if (isMarked && counts) {
        markedBytes_ = static_cast<std::int32_t>((markedBytes_ + length) % Ack::markedBytesPeriod);
    }
    // RFC 8257 §3.2 answers a change at once. Linux also hurries where the window may be down to one segment.
    if ((counts && hasChanged) || (quickAcks_ > 0 && (beginsEcho || windowWasReduced))) {
        quickAcksLeft_ = std::max<std::uint8_t>(quickAcksLeft_, 1);
    }
}

bool Receiver::isQuick(Time now, Range range) {
    if (now - std::exchange(lastData_, now) > pause_ || range.end <= arrived_.next()) {
        quickAcksLeft_ = std::max(quickAcksLeft_, quickAcks_);
    }
    if (quickAcksLeft_ == 0) {
        return false;
    }
    --quickAcksLeft_;
    return true;
}

Sequence Receiver::receive(Time now, Range range) {
    // RFC 5681 §4.2: only the first of two segments in order may wait.
    const bool mayWait = ackDelay_ > Time::zero() && !isQuick(now, range) && ackDue_ == never && !arrived_.hasGaps() &&
                         range.begin == arrived_.next() && range.size() > 0;
    ackDue_ = mayWait ? now + ackDelay_ : now;

    if (range.begin == arrived_.next() && !arrived_.hasGaps()) {
        arrived_.advanceTo(range.end);
        return range.size();
    }
    return receiveAmongGaps(range);
}

[[gnu::noinline]] Sequence Receiver::receiveAmongGaps(Range range) {
    Sequence fresh = 0;
    arrived_.add(range, [&](Range part) { fresh += part.size(); });
    if (range.begin > arrived_.next()) {
        const Range island = arrived_.islandAround(range.begin);
        auto replaced = std::find_if(recent_.begin(), recent_.end() - 1, [&](Sequence position) {
            return island.contains(position) || position <= arrived_.next();
        });
        std::rotate(recent_.begin(), replaced, replaced + 1);
        recent_.front() = range.begin;
    }
    return fresh;
}

void Receiver::writeAck(Ack& ack, bool withBlocks) {
    ackDue_ = never;
    ack.next = arrived_.next();
    ack.echoesMark = echoesMark_;
    ack.markedBytes = markedBytes_;
    ack.blockCount = 0;
    if (withBlocks && arrived_.hasGaps()) {
        addBlocks(ack);
    }
}

// RFC 2018 §4: the newest segment's block comes first, and recent ones are repeated in case ACKs are lost.
[[gnu::noinline]] void Receiver::addBlocks(Ack& ack) const {
    for (const Sequence position : recent_) {
        const auto end = ack.blocks.begin() + ack.blockCount;
        const bool listed = std::any_of(ack.blocks.begin(), end, [&](Range b) { return b.contains(position); });
        if (position > ack.next && !listed) {
            *end = arrived_.islandAround(position);
            ++ack.blockCount;
        }
    }
}

void Receiver::addEcho(Header& header) {
    if (format_ == nullptr) {
        header.clear();
        return;
    }
    if (header.format() != format_) {
        header = format_->blank;
    }
    echo_->answer(header);
}

}  // namespace rcp
