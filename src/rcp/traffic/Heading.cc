#include "rcp/traffic/Heading.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "rcp/traffic/TextFile.h"

namespace rcp {
namespace {

struct Prefix {
    std::string_view text;
    double factor;
};

// The micro sign comes as UTF-8, as Greek, as Latin-1, or as the question mark that stands in for it.
constexpr Prefix timePrefixes[] = {{"", 1},        {"m", 1e-3},        {"milli", 1e-3},    {"u", 1e-6}, {"micro", 1e-6},
                                   {"\xB5", 1e-6}, {"\xC2\xB5", 1e-6}, {"\xCE\xBC", 1e-6}, {"?", 1e-6}, {"n", 1e-9},
                                   {"nano", 1e-9}, {"p", 1e-12},       {"pico", 1e-12}};
constexpr Prefix sizePrefixes[] = {{"", 1},       {"k", 1e3},     {"kilo", 1e3},   {"ki", 0x1p10},   {"kibi", 0x1p10},
                                   {"m", 1e6},    {"mega", 1e6},  {"mi", 0x1p20},  {"mebi", 0x1p20}, {"g", 1e9},
                                   {"giga", 1e9}, {"gi", 0x1p30}, {"gibi", 0x1p30}};

bool isAmong(std::string_view word, Heading::Words words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool begins(std::string_view text, std::string_view beginning) {
    return text.substr(0, beginning.size()) == beginning;
}

bool isNumber(const std::string& word) {
    return std::isdigit(static_cast<unsigned char>(word.front())) != 0;
}

enum class Kind : std::uint8_t { Gap, Lower, Upper, Digit, Percent };

// A character beyond ASCII is part of its word, or "µs" would pass for "s".
Kind kindAt(const std::string& text, std::size_t position) {
    const auto character = static_cast<unsigned char>(text[position]);
    const char next = text[position + 1];
    const bool isFixedSpace = character == 0xA0 || (character == 0xC2 && next == '\xA0');
    if (std::islower(character) != 0 || (character >= 0x80 && !isFixedSpace) || (character == '?' && next == 's')) {
        return Kind::Lower;
    }
    if (std::isupper(character) != 0) {
        return Kind::Upper;
    }
    if (std::isdigit(character) != 0) {
        return Kind::Digit;
    }
    return character == '%' ? Kind::Percent : Kind::Gap;
}

// A capital begins a word in "sizeBytes" and "inBytes", but not in "kB" or "KiB".
bool continuesWord(const std::string& word, Kind last, Kind next) {
    if (last == Kind::Lower && next == Kind::Upper) {
        return word.size() < 3 && word != "in";
    }
    return last == next || (last == Kind::Upper && next == Kind::Lower);
}

}  // namespace

std::optional<Unit> Unit::named(std::string_view word) {
    for (const Prefix& prefix : timePrefixes) {
        if (begins(word, prefix.text) &&
            isAmong(word.substr(prefix.text.size()), {"s", "sec", "secs", "second", "seconds"})) {
            return Unit{Base::Seconds, prefix.factor};
        }
    }
    for (const Prefix& prefix : sizePrefixes) {
        const std::string_view rest = begins(word, prefix.text) ? word.substr(prefix.text.size()) : "";
        if (isAmong(rest, {"b", "byte", "bytes", "octets"})) {
            return Unit{Base::Bytes, prefix.factor};
        }
        if (isAmong(rest, {"bit", "bits"})) {
            return Unit{Base::Bytes, prefix.factor / 8};
        }
    }
    if (isAmong(word, {"packet", "packets", "pkt", "pkts", "pk", "segments"})) {
        return Unit{Base::Packets};
    }
    return std::nullopt;
}

Heading::Heading(const std::string& text) {
    std::string gap;
    Kind last = Kind::Gap;
    for (std::size_t position = 0; position < text.size(); ++position) {
        const Kind kind = kindAt(text, position);
        if (kind == Kind::Gap) {
            gap += text[position];
        } else {
            if (words_.empty() || !continuesWord(words_.back().text, last, kind)) {
                words_.push_back({"", std::exchange(gap, "")});
            }
            words_.back().text += static_cast<char>(std::tolower(static_cast<unsigned char>(text[position])));
        }
        last = kind;
    }
    // "K bytes" and "KiloBytes" must not pass for bytes.
    for (std::size_t index = 1; index < words_.size(); ++index) {
        Word& prefix = words_[index - 1];
        if (isAmong(words_[index].text, {"byte", "bytes", "bits"}) && !opensClause(index) &&
            Unit::named(prefix.text + words_[index].text)) {
            words_[index].text.insert(0, std::exchange(prefix.text, ""));
            words_[index].gap = prefix.gap;
        }
    }
    words_.erase(std::remove_if(words_.begin(), words_.end(), [](const Word& word) { return word.text.empty(); }),
                 words_.end());
}

std::string Heading::key() const {
    std::string key;
    for (const Word& word : words_) {
        key += word.text;
    }
    return key;
}

bool Heading::hasWord(Words wanted) const {
    return std::any_of(words_.begin(), words_.end(), [&](const Word& word) { return isAmong(word.text, wanted); });
}

bool Heading::hasWordThatBegins(Words beginnings) const {
    return std::any_of(words_.begin(), words_.end(), [&](const Word& word) {
        return std::any_of(beginnings.begin(), beginnings.end(),
                           [&](std::string_view beginning) { return begins(word.text, beginning); });
    });
}

std::vector<Unit> Heading::statedSizeUnits() const {
    std::vector<Unit> units;
    for (std::size_t index = 0; index < words_.size(); ++index) {
        if (const std::optional<Unit> unit = sizeUnitAt(index); unit && isStated(index)) {
            units.push_back(*unit);
        }
    }
    return units;
}

std::vector<Unit> Heading::mentionedSizeUnits() const {
    std::vector<Unit> units;
    for (std::size_t index = 0; index < words_.size(); ++index) {
        if (const std::optional<Unit> unit = sizeUnitAt(index)) {
            units.push_back(*unit);
        }
    }
    return units;
}

std::optional<Unit> Heading::sizeUnitAt(std::size_t index) const {
    std::string_view text = words_[index].text;
    const std::string before = index > 0 ? words_[index - 1].text : "";
    bool followsSize = isAmong(before, {"size", "sizes", "flowsize", "length", "in"});
    // Words may be run together, as in "SIZEKB" and "sizeInBytes".
    for (const std::string_view start : {"flow", "size", "in"}) {
        if (begins(text, start)) {
            text.remove_prefix(start.size());
            followsSize = true;
        }
    }
    const bool followsNumber = index > 0 && isNumber(before) && isAmong(words_[index].gap, {"", " ", "-"});
    const bool isGivenNumber = index + 1 < words_.size() && isNumber(words_[index + 1].text) &&
                               words_[index + 1].gap.find_first_of(":=") != std::string::npos;
    const std::optional<Unit> unit = Unit::named(text);
    const bool isUnit = unit && unit->isSize() && (text != "b" || followsSize);
    return isUnit && !followsNumber && !isGivenNumber ? unit : std::nullopt;
}

bool Heading::isStated(std::size_t index) const {
    const bool isIntroduced = index > 0 && isAmong(words_[index - 1].text, {"in", "size", "sizes", "flowsize", "length",
                                                                            "unit", "units", "are"});
    const bool standsAlone = opensClause(index) && (index + 1 == words_.size() || opensClause(index + 1));
    const bool isRunTogether = !Unit::named(words_[index].text);
    return isIntroduced || standsAlone || isRunTogether;
}

bool Heading::opensClause(std::size_t index) const {
    return index == 0 || words_[index].gap.find_first_of(",;:=|\t([") != std::string::npos;
}

std::vector<std::string> splitHeadings(const std::string& line, char separator) {
    std::vector<std::string> fields;
    splitFields(line.substr(begins(line, "# ") ? 2 : 0), separator, fields);
    if (separator != ' ') {
        return fields;
    }
    std::vector<std::string> joined;
    for (const std::string& field : fields) {
        if (!joined.empty() && field.find_first_of("([") == 0) {
            joined.back() += " " + field;
        } else if (!field.empty()) {
            joined.push_back(field);
        }
    }
    return joined;
}

}  // namespace rcp
