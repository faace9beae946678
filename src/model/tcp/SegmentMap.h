#pragma once

#include <inet/transportlayer/tcp_common/TcpHeader.h>

#include "rcp/base/Ring.h"
#include "rcp/base/Wire.h"

namespace rcpsim {

/// Translates between the sender's segment numbers and TCP's wrapping byte numbers, for the
/// segments that are not yet acknowledged. Applications' writes make segments of any length.
class SegmentMap {
public:
    void reset(std::uint32_t firstByte);
    /// Appends the next new segment.
    void add(std::uint32_t length) { ends_.push(beginOf(next()) + length); }

    rcp::Sequence next() const { return first_ + static_cast<rcp::Sequence>(ends_.size()); }
    std::uint32_t beginOf(rcp::Sequence segment) const { return segment == first_ ? firstByte_ : endOf(segment - 1); }
    std::uint32_t endOf(rcp::Sequence segment) const { return ends_[static_cast<std::size_t>(segment - first_)]; }

    /// The whole segments that an acknowledgement covers. Forgets those before `ackNumber`.
    rcp::Ack acknowledge(std::uint32_t ackNumber, const inet::tcp::TcpHeader& header);

private:
    /// The first segment that ends after this byte number.
    rcp::Sequence segmentAt(std::uint32_t byte) const;

    rcp::Ring<std::uint32_t> ends_;
    rcp::Sequence first_ = 0;
    std::uint32_t firstByte_ = 0;
};

/// Adds an acknowledgement's blocks, which count bytes from `firstByte`, as a SACK option.
void appendSackOption(inet::tcp::TcpHeader& header, const rcp::Ack& ack, std::uint32_t firstByte);

}  // namespace rcpsim
