#pragma once

#include "rcp/base/ArrivedSet.h"
#include "rcp/base/Ring.h"
#include "rcp/base/Wire.h"

namespace rcp {

/// A connection as it was when it sent some segment. With the present it gives a sample of the delivery rate.
struct Delivery {
    Bytes delivered = 0;     ///< All that had been acknowledged, at its length on the wire,
    Time deliveredAt{};      ///< when the last of that was,
    Time deliveredSentAt{};  ///< and when that had been sent. After a pause, both are its end.
    Sequence inFlight = 0;   ///< With this segment.
    /// It had lately had room to send and no data, so the sample shows what was offered, not what the path can carry.
    bool wasShortOfData = false;
    Sequence lost = 0;  ///< The transmissions that had been given up.
};

/// What one acknowledgement told a sender that it did not know.
struct AckNews {
    Sequence delivered = 0;  ///< Segments acknowledged for the first time, in order or not.
    Sequence advanced = 0;   ///< How far the cumulative acknowledgement moved.
    Time rtt{};              ///< Zero if the ACK is for a resent segment (Karn's rule).
    bool echoesMark = false;
    Bytes deliveredBytes = 0;  ///< Of `delivered`, on the wire.
    Bytes markedBytes = 0;     ///< Those that arrived with a mark since the last ACK. It takes `countsMarks`.

    // Of the segments in `delivered`, if there are any, the one that was sent last.
    Sequence newest = -1;
    Time sentAt = -never;
    /// Null unless the control `samplesDelivery`. It lasts only as long as the call.
    const Delivery* whenSent = nullptr;
};

/// The state of every segment from the oldest unacknowledged one to the newest sent.
class Scoreboard {
public:
    struct Segment {
        Time sentAt{};            ///< Its latest transmission.
        std::int32_t length = 0;  ///< On the wire.
        bool acked = false;
        bool resent = false;
        std::uint8_t copies = 0;  ///< Transmissions that are thought to be still in the network.
    };

    /// The oldest segment that is not acknowledged.
    Sequence first() const { return first_; }
    /// The number that the next new segment gets.
    Sequence next() const { return first_ + static_cast<Sequence>(segments_.size()); }
    bool empty() const { return segments_.empty(); }
    const Segment& operator[](Sequence sequence) const { return segments_[index(sequence)]; }
    bool isAcked(Sequence sequence) const { return sequence < first_ || (*this)[sequence].acked; }

    /// The "pipe" of RFC 6675, kept as a count instead of being found by a scan.
    Sequence inFlight() const { return inFlight_; }
    /// Whether any segment is acknowledged beyond the first that is not.
    bool hasGaps() const { return acked_.hasGaps(); }
    /// One past the highest segment acknowledged.
    Sequence ackedEnd() const { return acked_.end(); }
    /// The third highest segment acknowledged, or any number below `first()` if it is too: IsLost of RFC 6675 holds
    /// for the gaps below it.
    Sequence thirdHighestAcked() const { return highestAcked_.back(); }
    /// The first segment at or after `from` that is not acknowledged, or `next()`.
    Sequence firstUnacked(Sequence from) const;
    /// The highest segment that is not acknowledged. The scoreboard must not be empty.
    Sequence lastUnacked() const;
    /// When the most recently sent of the acknowledged segments was sent.
    Time latestAckedSend() const { return latestAckedSend_; }

    /// Loads the segments that the next ACK and the next send will need.
    [[gnu::always_inline]] void prefetch() const { segments_.prefetch(); }

    /// Records a new segment if `sequence` is `next()`, and otherwise a resend.
    void send(Time now, Sequence sequence, Bytes length);
    AckNews acknowledge(Time now, const Ack& ack);
    /// Takes one transmission of an unacknowledged segment out of the count in flight.
    void markLost(Sequence sequence);
    /// Counts a segment that was given up, and not resent, as in flight again.
    void unmarkLost(Sequence sequence);
    /// After a timeout nothing is thought to be in flight.
    void markAllLost();

private:
    std::size_t index(Sequence sequence) const { return static_cast<std::size_t>(sequence - first_); }
    void acknowledgeInGeneral(Time now, const Ack& ack, AckNews& news);
    void resend(Time now, Segment& segment);
    void noteAcked(Time now, Sequence sequence, const Segment& segment, AckNews& news);
    void markAcked(Time now, Range range, AckNews& news);

    Ring<Segment> segments_;
    ArrivedSet acked_;
    Sequence first_ = 0;
    Sequence inFlight_ = 0;
    Time latestAckedSend_ = -never;
    std::array<Sequence, 3> highestAcked_{-1, -1, -1};  // highest first
};

}  // namespace rcp
