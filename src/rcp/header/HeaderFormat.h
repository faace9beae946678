#pragma once

#include <string>
#include <vector>

#include "rcp/base/Wire.h"
#include "rcp/header/Echo.h"

namespace rcp {

/// What the engines need to know of one scheme's header.
///
/// As bytes, every header but RCP's begins with the four that Zhang §3.4 gives them all: the next
/// protocol, the length, the version, and an unused one, which here holds `number`.
struct HeaderFormat {
    static constexpr Bytes commonLength = 4;
    /// With its hops. The length has one byte.
    static constexpr Bytes longest = 255;

    enum class FieldKind : std::uint8_t { Unsigned, Signed, Wrapping };

    /// How a field is stored: as a whole number of `unit`, in network byte order.
    template <typename... HopIndex>
    struct BasicField {
        using Kind = FieldKind;

        const char* name;
        int length;
        double unit;
        Kind kind;
        double (*get)(const Header&, HopIndex...);
        void (*set)(Header&, HopIndex..., double);
    };
    using Field = BasicField<>;
    using HopField = BasicField<std::size_t>;

    Bytes hopLength() const {
        Bytes sum = 0;
        for (const HopField& field : hopFields) {
            sum += field.length;
        }
        return sum;
    }

    const char* name;
    std::uint8_t number;
    Bytes length;  ///< Without hops.
    /// What a pure ACK starts from.
    Header blank;
    /// Null if only a host of that protocol can answer.
    std::unique_ptr<Echo> (*makeEcho)();
    std::vector<Field> fields;
    /// Of each hop, for a header that grows on its way.
    std::vector<HopField> hopFields{};
};

/// The field for a member of a scheme's struct.
template <typename Fields, auto Member>
HeaderFormat::Field field(const char* name, int length, double unit = 1,
                          HeaderFormat::Field::Kind kind = HeaderFormat::Field::Kind::Unsigned) {
    using Value = std::remove_reference_t<decltype(Fields{}.*Member)>;
    return {name,
            length,
            unit,
            kind,
            [](const Header& header) { return static_cast<double>(header.as<Fields>()->*Member); },
            [](Header& header, double value) { header.as<Fields>()->*Member = static_cast<Value>(value); }};
}

/// Likewise for a member of its hop. Setting it for the hop after the last adds that one.
template <typename Hop, auto Member>
HeaderFormat::HopField hopField(const char* name, int length, double unit = 1,
                                HeaderFormat::FieldKind kind = HeaderFormat::FieldKind::Unsigned) {
    const auto get = [](const Header& header, std::size_t index) {
        return static_cast<double>(header.hop<Hop>(index).*Member);
    };
    const auto set = [](Header& header, std::size_t index, double value) {
        Hop hop = index < header.hopCount() ? header.hop<Hop>(index) : Hop{};
        hop.*Member = static_cast<std::remove_reference_t<decltype(hop.*Member)>>(value);
        header.setHop(index, hop);
    };
    return {name, length, unit, kind, get, set};
}

/// Values are rounded to their units, and saturate.
std::vector<std::uint8_t> toBytes(const Header& header);
/// `bytes` must be at least as long as the format says. The rest are hops.
Header fromBytes(const HeaderFormat& format, const std::vector<std::uint8_t>& bytes);
/// The name, and the fields that are not zero.
std::string toText(const Header& header);

namespace wire {

inline Bytes headerLength(const HeaderFormat* format) {
    return format == nullptr ? 0 : format->length;
}

inline Bytes hopsLength(const Header& header) {
    return header.hopCount() == 0 ? 0 : static_cast<Bytes>(header.hopCount()) * header.format()->hopLength();
}

inline Bytes lengthOf(const Header& header) {
    return headerLength(header.format()) + hopsLength(header);
}

/// A TCP segment with no options, no hops and no data, on a PPP link.
inline Bytes emptySegment(const HeaderFormat* format) {
    return pppFraming + ipHeader + headerLength(format) + tcpHeader;
}

}  // namespace wire
}  // namespace rcp
