#include "rcp/header/HeaderFormat.h"

#include <sstream>

namespace rcp {
namespace {

using Kind = HeaderFormat::FieldKind;

constexpr std::uint8_t tcpProtocolNumber = 6;
constexpr std::uint8_t version = 1;

template <typename Field>
double valuesOf(const Field& field) {
    return std::ldexp(1, bitsPerByte * field.length);
}

template <typename Field>
std::uint64_t stored(const Field& field, double value) {
    const double count = valuesOf(field);
    const double units = std::round(value / field.unit);
    switch (field.kind) {
        case Kind::Signed:
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(units, -count / 2, count / 2 - 1)));
        case Kind::Wrapping:
            return static_cast<std::uint64_t>(std::fmod(units, count));
        default:
            // Zero means "not known", which a small value must not become.
            return value > 0 ? static_cast<std::uint64_t>(std::clamp(units, 1.0, count - 1)) : 0;
    }
}

/// Calls `visit(field)` for the format's own fields, and then `visit(field, hop)` for those of each hop.
template <typename Visit>
void forEachField(const HeaderFormat& format, std::size_t hopCount, const Visit& visit) {
    for (const HeaderFormat::Field& field : format.fields) {
        visit(field);
    }
    for (std::size_t hop = 0; hop < hopCount; ++hop) {
        for (const HeaderFormat::HopField& field : format.hopFields) {
            visit(field, hop);
        }
    }
}

}  // namespace

std::vector<std::uint8_t> toBytes(const Header& header) {
    const HeaderFormat& format = *header.format();
    std::vector<std::uint8_t> bytes{tcpProtocolNumber, static_cast<std::uint8_t>(wire::lengthOf(header)), version,
                                    format.number};
    forEachField(format, header.hopCount(), [&](const auto& field, auto... hop) {
        const std::uint64_t word = stored(field, field.get(header, hop...));
        for (int byte = field.length - 1; byte >= 0; --byte) {
            bytes.push_back(static_cast<std::uint8_t>(word >> (bitsPerByte * byte)));
        }
    });
    return bytes;
}

Header fromBytes(const HeaderFormat& format, const std::vector<std::uint8_t>& bytes) {
    Header header = format.blank;
    std::size_t position = HeaderFormat::commonLength;
    const Bytes hopLength = format.hopLength();
    const Bytes hopCount = hopLength == 0 ? 0 : (static_cast<Bytes>(bytes.size()) - format.length) / hopLength;
    forEachField(format, static_cast<std::size_t>(hopCount), [&](const auto& field, auto... hop) {
        double units = 0;
        for (int byte = 0; byte < field.length; ++byte) {
            units = std::ldexp(units, bitsPerByte) + bytes.at(position++);
        }
        const bool isNegative = field.kind == Kind::Signed && units >= valuesOf(field) / 2;
        field.set(header, hop..., (isNegative ? units - valuesOf(field) : units) * field.unit);
    });
    return header;
}

std::string toText(const Header& header) {
    if (header.format() == nullptr) {
        return "none";
    }
    std::ostringstream text;
    text << header.format()->name;
    forEachField(*header.format(), header.hopCount(), [&](const auto& field, auto... hop) {
        if (const double value = field.get(header, hop...); value != 0) {
            text << ' ' << field.name;
            ((text << '[' << hop << ']'), ...);
            text << '=' << value;
        }
    });
    return text.str();
}

}  // namespace rcp
