#pragma once

#include <map>

#include "rcp/router/RouterScheme.h"
#include "rcp/sender/Sender.h"

namespace rcp {

enum class PacketEvent : std::uint8_t { Send, Arrive, Mark, Depart, Drop, Loss, Deliver, Discard };
enum class PacketKind : std::uint8_t { Syn, Data, Probe, SynAck, Ack, Datagram, EdgeProbe };

/// Which packet it is.
struct PacketLabel {
    std::size_t group = 0;
    std::int64_t flow = 0;  ///< In its group.
    PacketKind kind = PacketKind::Data;
    Sequence sequence = 0;  ///< Of data; or for an ACK, the first that has not arrived.
};

/// One line of a packet trace. docs/how-to/packet-trace.md explains the columns.
struct PacketRow {
    Time time{};
    PacketEvent event = PacketEvent::Send;
    std::string_view place;  ///< A module's full path, or empty at a host.
    PacketLabel label;
    const PacketView& view;
    std::int64_t queue = -1;  ///< The other packets that wait, if that is to be told.
    std::optional<SenderReading> sender{};
};

/// Writes those lines as CSV, with a column for each field of the headers that the run has.
class PacketRows {
public:
    /// Call it before the others.
    void addFormat(const HeaderFormat& format) { formats_[format.number] = &format; }

    std::string heading() const;
    void append(const PacketRow& row, std::string& text) const;

private:
    std::map<std::uint8_t, const HeaderFormat*> formats_;
};

}  // namespace rcp
