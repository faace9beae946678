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
    if (ack.next == first_ + 1 && ack.blockCount == 0 && !hasGaps() && !empty()) {
        noteAcked(now, first_, segments_.front(), news);
        news.advanced = 1;
        segments_.pop();
        acked_.advanceTo(++first_);
    } else {
        acknowledgeInGeneral(now, ack, news);
    }
    return news;
}

[[gnu::noinline]] void Scoreboard::acknowledgeInGeneral(Time now, const Ack& ack, AckNews& news) {
    const auto mark = [&](Range range) { markAcked(now, range, news); };
    acked_.add({first_, std::min(ack.next, next())}, mark);
    for (int i = 0; i < ack.blockCount; ++i) {
        const Range block = ack.blocks[static_cast<std::size_t>(i)];
        acked_.add({block.begin, std::min(block.end, next())}, mark);
    }
    news.advanced = acked_.next() - first_;
    segments_.pop(static_cast<std::size_t>(news.advanced));
    first_ = acked_.next();
}

void Scoreboard::markAcked(Time now, Range range, AckNews& news) {
    for (Sequence sequence = range.begin; sequence < range.end; ++sequence) {
        Segment& segment = segments_[index(sequence)];
        segment.acked = true;
        noteAcked(now, sequence, segment, news);
        Sequence candidate = sequence;
        for (Sequence& highest : highestAcked_) {
            if (candidate > highest) {
                std::swap(candidate, highest);
            }
        }
    }
}

inline void Scoreboard::noteAcked(Time now, Sequence sequence, const Segment& segment, AckNews& news) {
    const Time sentAt = segment.sentAt;
    inFlight_ -= segment.copies;
    ++news.delivered;
    news.deliveredBytes += segment.length;
    if (sentAt >= news.sentAt) {
        news.newest = sequence;
        news.sentAt = sentAt;
    }
    // Of the segments that one ACK covers, the one sent last caused it.
    if (sentAt >= latestAckedSend_) {
        latestAckedSend_ = sentAt;
        news.rtt = segment.resent ? Time::zero() : now - sentAt;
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
