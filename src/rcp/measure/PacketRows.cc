#include "rcp/measure/PacketRows.h"

#include <charconv>
#include <cstdio>

#include "rcp/base/TimeText.h"
#include "rcp/header/RcpFields.h"

namespace rcp {
namespace {

constexpr std::array eventNames{"send", "arrive", "mark", "depart", "drop", "loss", "deliver", "discard"};
constexpr std::array kindNames{"syn", "data", "probe", "syn-ack", "ack", "datagram", "edge-probe"};

/// RCP's format lists none, since its bytes are the thesis's.
const std::vector<HeaderFormat::Field>& fieldsOf(const HeaderFormat& format) {
    const auto shown = [](const char* name, double (*get)(const Header&)) {
        return HeaderFormat::Field{name, 0, 1, HeaderFormat::FieldKind::Unsigned, get, nullptr};
    };
    static const std::vector<HeaderFormat::Field> ofRcp{
        shown("rate", [](const Header& header) { return header.as<RcpFields>()->rate.bps(); }),
        shown("reverseRate", [](const Header& header) { return header.as<RcpFields>()->reverseRate.bps(); }),
        shown("rtt", [](const Header& header) { return toSeconds(header.as<RcpFields>()->rtt); }),
        field<RcpFields, &RcpFields::age>("age", 0),
        field<RcpFields, &RcpFields::trafficClass>("trafficClass", 0),
        field<RcpFields, &RcpFields::fellBack>("fellBack", 0)};
    return &format == &RcpFields::format ? ofRcp : format.fields;
}

/// A plug-in chooses these names, and they must need no quotes.
std::string columnName(const HeaderFormat& format, const std::string& field) {
    std::string name = format.name + ("." + field);
    const auto isOdd = [](unsigned char character) { return std::isalnum(character) == 0 && character != '.'; };
    std::replace_if(name.begin(), name.end(), isOdd, '_');
    return name;
}

const char* ecnName(const PacketView& view) {
    if (view.ecn == Ecn::Capable) {
        return view.usesEct1 ? "ect1" : "ect0";
    }
    return view.ecn == Ecn::Marked ? "ce" : "";
}

void appendNumber(double value, std::string& text) {
    std::array<char, 32> digits{};
#ifdef __EMSCRIPTEN__
    // Debian's has no to_chars for doubles. A page has no locale that could disturb this.
    std::snprintf(digits.data(), digits.size(), "%.12g", value);
    text += digits.data();
#else
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 12);
    text.append(digits.data(), written.ptr);
#endif
}

void appendSender(const std::optional<SenderReading>& sender, std::string& text) {
    text += ',';
    if (sender && std::isfinite(sender->window)) {
        appendNumber(sender->window, text);
    }
    text += ',';
    if (sender && !sender->rate.isZero()) {
        appendNumber(sender->rate.bps(), text);
    }
}

void appendHeader(const HeaderFormat& format, const Header& header, std::string& text) {
    const bool isOwn = header.format() == &format;
    for (const HeaderFormat::Field& field : fieldsOf(format)) {
        text += ',';
        if (isOwn) {
            appendNumber(field.get(header), text);
        }
    }
    for (const HeaderFormat::HopField& field : format.hopFields) {
        text += ',';
        for (std::size_t hop = 0; isOwn && hop < header.hopCount(); ++hop) {
            text += hop == 0 ? "" : " ";
            appendNumber(field.get(header, hop), text);
        }
    }
}

}  // namespace

std::string PacketRows::heading() const {
    std::string text =
        "time_s,event,place,group,flow,kind,sequence,length_bytes,ecn,queue_packets,window_packets,rate_bps";
    for (const auto& [number, format] : formats_) {
        for (const HeaderFormat::Field& field : fieldsOf(*format)) {
            text += ',' + columnName(*format, field.name);
        }
        for (const HeaderFormat::HopField& field : format->hopFields) {
            text += ',' + columnName(*format, std::string("hop.") + field.name);
        }
    }
    return text + '\n';
}

void PacketRows::append(const PacketRow& row, std::string& text) const {
    const PacketLabel& label = row.label;
    const bool hasSequence = label.kind == PacketKind::Data || label.kind == PacketKind::Ack;
    const auto cell = [&](std::string_view content) { (text += ',') += content; };
    text += toText(row.time);
    cell(eventNames.at(static_cast<std::size_t>(row.event)));
    // Without the network's name.
    cell(row.place.substr(row.place.find('.') + 1));
    cell(std::to_string(label.group));
    cell(std::to_string(label.flow));
    cell(kindNames.at(static_cast<std::size_t>(label.kind)));
    cell(hasSequence ? std::to_string(label.sequence) : "");
    cell(std::to_string(row.view.length));
    cell(ecnName(row.view));
    cell(row.queue < 0 ? "" : std::to_string(row.queue));
    appendSender(row.sender, text);
    for (const auto& [number, format] : formats_) {
        appendHeader(*format, row.view.header, text);
    }
    text += '\n';
}

}  // namespace rcp
