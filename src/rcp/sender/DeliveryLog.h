#pragma once

#include "rcp/sender/Scoreboard.h"

namespace rcp {

/// Remembers, for each segment that is out, how much had been delivered when it was sent.
/// It follows draft-cheng-iccrg-delivery-rate-estimation-02, §3.2 to §3.4.
class DeliveryLog {
public:
    /// `inFlight` is without this segment.
    void sent(Time now, Sequence sequence, Sequence inFlight) {
        if (inFlight == 0) {
            present_.deliveredAt = present_.deliveredSentAt = now;
        }
        present_.inFlight = inFlight + 1;
        if (index(sequence) == segments_.size()) {
            segments_.push(present_);
        } else {
            segments_[index(sequence)] = present_;
        }
    }

    /// The sender has room for a segment and no data. That taints samples until more than is out now is delivered.
    void ranOutOfData(Bytes inFlight) {
        present_.wasShortOfData = true;
        shortUntil_ = present_.delivered + inFlight;
    }

    /// A transmission is given up. Returns what was known when it was sent.
    const Delivery& lost(Sequence sequence) {
        ++present_.lost;
        return segments_[index(sequence)];
    }

    /// Sets `whenSent`, which is valid until the next call.
    void acknowledged(Time now, AckNews& news) {
        if (news.delivered == 0) {
            return;
        }
        sample_ = segments_[index(news.newest)];
        prefetch(&segments_[index(news.newest) + 3]);
        news.whenSent = &sample_;
        segments_.pop(static_cast<std::size_t>(news.advanced));
        first_ += news.advanced;
        present_.delivered += news.deliveredBytes;
        present_.deliveredAt = now;
        present_.deliveredSentAt = news.sentAt;
        present_.wasShortOfData = present_.wasShortOfData && present_.delivered <= shortUntil_;
    }

private:
    std::size_t index(Sequence sequence) const { return static_cast<std::size_t>(sequence - first_); }

    Ring<Delivery> segments_;
    Sequence first_ = 0;
    Delivery present_;
    Delivery sample_;
    Bytes shortUntil_ = 0;
};

}  // namespace rcp
