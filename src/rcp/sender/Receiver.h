#pragma once

#include "rcp/base/ArrivedSet.h"
#include "rcp/base/Prefetch.h"
#include "rcp/sender/SenderScheme.h"

namespace rcp {

/// The receiving half of a connection: what to acknowledge, when, and what to echo.
/// It works alike on segment numbers and on byte offsets.
class Receiver {
public:
    /// Without a header, and acknowledging at once.
    Receiver() = default;
    /// `format` is that of the connection, which at a passive opener need not be the scheme's.
    Receiver(const SenderScheme& scheme, const HeaderFormat* format);

    /// Whether a host of this scheme can answer a header of this format.
    static bool understands(const SenderScheme& scheme, const HeaderFormat& format) {
        return &format == scheme.format || format.makeEcho != nullptr;
    }

    /// Call with the header of every packet.
    void hear(Time now, const Header& header) {
        if (echo_) {
            echo_->hear(now, header);
        }
    }

    /// Call with each data segment's ECN field and CWR flag (RFC 3168 §6.1.3), and its length on the wire without hops.
    void hearEcn(Ecn ecn, bool windowWasReduced, Bytes length) {
        if (ecn == Ecn::Marked || wasMarked_ || windowWasReduced) {
            hearSignal(ecn == Ecn::Marked, windowWasReduced, length);
        }
    }

    /// Returns how much of the range is new.
    Sequence receive(Time now, Range range);

    /// Everything before this has arrived.
    Sequence next() const { return arrived_.next(); }
    /// When an ACK must go, or `never` if none is owed.
    Time ackDue() const { return ackDue_; }
    /// The ACK for a packet that is being sent.
    void writeAck(Ack& ack, bool withBlocks);
    Ack takeAck(bool withBlocks) {
        Ack ack;
        writeAck(ack, withBlocks);
        return ack;
    }
    /// Completes a header on its way to the other host. One that is missing, or of another format, starts blank.
    void addEcho(Header& header);

    [[gnu::always_inline]] void prefetchParts() const { prefetch(echo_.get()); }

private:
    void hearSignal(bool isMarked, bool windowWasReduced, Bytes length);
    bool isQuick(Time now, Range range);
    Sequence receiveAmongGaps(Range range);
    void addBlocks(Ack& ack) const;

    // What each packet needs comes last, next to what an engine keeps after it.
    std::array<Sequence, Ack::maxBlocks> recent_{};  // A position in each of the last islands to grow.
    Time pause_{};                                   // After so long without data, ACKs are quick again.
    Time lastData_ = -never;
    const HeaderFormat* format_ = nullptr;
    std::unique_ptr<Echo> echo_;
    Time ackDelay_{};
    Time ackDue_ = never;
    bool echoesMark_ = false;
    bool wasMarked_ = false;  // The last segment.
    std::uint8_t quickAcks_ = 0;
    std::uint8_t quickAcksLeft_ = 0;
    std::int32_t markedBytes_ = Ack::notCounted;
    ArrivedSet arrived_;
};

}  // namespace rcp
