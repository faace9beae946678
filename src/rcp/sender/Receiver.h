#pragma once

#include "rcp/base/ArrivedSet.h"
#include "rcp/base/Wire.h"

namespace rcp {

/// The receiving half of a connection: what to acknowledge and what to echo.
/// It works alike on segment numbers and on byte offsets.
class Receiver {
public:
    /// Returns how much of the range is new.
    Sequence receive(Range range);
    /// Notes the rate in any packet's header, to be echoed (Dukkipati §6.1.1).
    void hear(const Header& header) {
        if (!header.rate.isZero()) {
            echo_ = header.rate;
        }
    }

    /// Everything before this has arrived.
    Sequence next() const { return arrived_.next(); }
    Ack ack() const;
    /// Completes a header on its way to the other host. A pure ACK starts from all zeros.
    Header withEcho(Header header = {}) const {
        header.reverseRate = echo_;
        return header;
    }

private:
    ArrivedSet arrived_;
    std::array<Sequence, Ack::maxBlocks> recent_{};  // A position in each of the last islands to grow.
    Rate echo_;
};

}  // namespace rcp
