#include "rcp/sender/Scoreboard.h"

#include <limits>

namespace rcp {

Sequence Scoreboard::firstUnacked(Sequence from) const {
    if (from <= first_) {
        return first_;
    }
    return from < next() && isAcked(from) ? acked_.islandAround(from).end : from;
}

Sequence Scoreboard::lastUnacked() const {
    const Sequence last = next() - 1;
    return isAcked(last) ? acked_.islandAround(last).begin - 1 : last;
}

void Scoreboard::send(Time now, Sequence sequence, Bytes length) {
    if (sequence == next()) {
        segments_.push({now, static_cast<std::int32_t>(length), false, false, 1});
        ++inFlight_;
    } else {
        resend(now, segments_[index(sequence)]);
    }
}

[[gnu::noinline]] void Scoreboard::resend(Time now, Segment& segment) {
    segment.sentAt = now;
    segment.resent = true;
    if (segment.copies < std::numeric_limits<std::uint8_t>::max()) {
        ++segment.copies;
        ++inFlight_;
    }
}

AckNews Scoreboard::acknowledge(Time now, const Ack& ack) {
    AckNews news;
    news.echoesMark = ack.echoesMark;
    if (ack.blockCount == 0 && !hasGaps()) {
        const Sequence end = std::max(std::min(ack.next, next()), first_);
        markAcked(now, {first_, end}, news);
        acked_.advanceTo(end);
    } else {
        acknowledgeAmongGaps(now, ack, news);
    }
    news.advanced = acked_.next() - first_;
    segments_.pop(static_cast<std::size_t>(news.advanced));
    first_ = acked_.next();
    return news;
}

[[gnu::noinline]] void Scoreboard::acknowledgeAmongGaps(Time now, const Ack& ack, AckNews& news) {
    const auto mark = [&](Range range) { markAcked(now, range, news); };
    acked_.add({first_, std::min(ack.next, next())}, mark);
    for (int i = 0; i < ack.blockCount; ++i) {
        const Range block = ack.blocks[static_cast<std::size_t>(i)];
        acked_.add({block.begin, std::min(block.end, next())}, mark);
    }
}

void Scoreboard::markAcked(Time now, Range range, AckNews& news) {
    news.delivered += range.size();
    for (Sequence sequence = range.begin; sequence < range.end; ++sequence) {
        Segment& segment = segments_[index(sequence)];
        segment.acked = true;
        inFlight_ -= segment.copies;
        news.deliveredBytes += segment.length;
        if (segment.sentAt >= news.sentAt) {
            news.newest = sequence;
            news.sentAt = segment.sentAt;
        }
        // Of the segments that one ACK covers, the one sent last caused it.
        if (segment.sentAt >= latestAckedSend_) {
            latestAckedSend_ = segment.sentAt;
            news.rtt = segment.resent ? Time::zero() : now - segment.sentAt;
        }
        Sequence candidate = sequence;
        for (Sequence& highest : highestAcked_) {
            if (candidate > highest) {
                std::swap(candidate, highest);
            }
        }
    }
}

void Scoreboard::markLost(Sequence sequence) {
    Segment& segment = segments_[index(sequence)];
    if (segment.copies > 0) {
        --segment.copies;
        --inFlight_;
    }
}

void Scoreboard::unmarkLost(Sequence sequence) {
    Segment& segment = segments_[index(sequence)];
    if (segment.copies == 0) {
        ++segment.copies;
        ++inFlight_;
    }
}

void Scoreboard::markAllLost() {
    for (std::size_t i = 0; i < segments_.size(); ++i) {
        segments_[i].copies = 0;
    }
    inFlight_ = 0;
}

}  // namespace rcp
