#include "rcp/traffic/SizeUnit.h"

#include <algorithm>

namespace rcp {
namespace {

constexpr Unit bytes{Unit::Base::Bytes};
constexpr Unit packets{Unit::Base::Packets};

struct NamedUnit {
    Unit unit;
    long line;
};

using NamedUnits = std::vector<NamedUnit>;

void add(NamedUnits& found, const std::vector<Unit>& units, long line) {
    for (const Unit& unit : units) {
        found.push_back({unit, line});
    }
}

bool agree(const NamedUnits& units) {
    return !units.empty() &&
           std::all_of(units.begin(), units.end(), [&](const NamedUnit& one) { return one.unit == units[0].unit; });
}

// The column's own heading comes first, then what any line states, and then a mere word in the title.
std::optional<NamedUnit> unitInText(const WrittenSizes& sizes) {
    const Heading heading(sizes.columns.headings[sizes.columns.size]);
    NamedUnits ofHeading;
    NamedUnits inHeading;
    NamedUnits stated;
    NamedUnits inTitle;
    add(ofHeading, heading.statedSizeUnits(), sizes.columns.headingLine);
    add(inHeading, heading.mentionedSizeUnits(), sizes.columns.headingLine);
    bool hasTitle = false;
    for (const TextFile::Line& line : sizes.rows.above) {
        add(stated, Heading(line.text).statedSizeUnits(), line.number);
        if (!hasTitle && !saysNothing(line.text)) {
            add(inTitle, Heading(line.text).mentionedSizeUnits(), line.number);
            hasTitle = true;
        }
    }
    const bool isInComment = std::any_of(sizes.rows.above.begin(), sizes.rows.above.end(), [&](const auto& line) {
        return line.number == sizes.columns.headingLine && saysNothing(line.text);
    });
    // "# packet size, cdf" names no unit, but "# num_packets cdf" does.
    if (isInComment && heading.hasWord({"packet", "pkt"})) {
        inHeading.clear();
    }
    for (const NamedUnits* units : {&ofHeading, &inHeading, &stated, &inTitle}) {
        if (agree(*units)) {
            return units->front();
        }
    }
    return std::nullopt;
}

// Published distributions in bytes reach megabytes, even those of remote calls. Those in packets have a median
// below a hundred, and a mean of some thousands at most.
bool isPlausible(const SizeTable& table, const Unit& unit, double payload) {
    if (unit == packets) {
        return table.quantile(0.5) < 1000 && table.mean() < 20'000;
    }
    const bool areAllSmall = table.points.back().size < 100'000;
    return table.quantile(0.5) >= 16 && !(areAllSmall && (table.mean() < 2 * payload || table.quantile(0.25) < 64));
}

std::string doubtAbout(const Unit& guess, const WrittenSizes& sizes, double payload) {
    const auto whole = [](double size) { return std::to_string(std::llround(size)); };
    if (!isPlausible(sizes.table, guess, payload)) {
        return "their median is " + whole(sizes.table.quantile(0.5)) + " and their largest " +
               whole(sizes.table.points.back().size);
    }
    for (const TextFile::Line& line : sizes.rows.above) {
        const std::vector<Unit> units = Heading(line.text).mentionedSizeUnits();
        if (std::any_of(units.begin(), units.end(), [&](const Unit& unit) { return !(unit == guess); })) {
            return "line " + std::to_string(line.number) + " speaks of another unit";
        }
    }
    return "";
}

}  // namespace

Unit sizeUnitOf(const WrittenSizes& sizes, const Parameters& group, const TextFile& file) {
    const std::optional<NamedUnit> named = unitInText(sizes);
    if (const std::string& given = group.text("sizeFileUnit"); given != "auto") {
        const Unit unit = given == "bytes" ? bytes : packets;
        if (named && !(named->unit == unit)) {
            file.warn("this line names another unit, but sizeFileUnit has the sizes read as " + given, named->line);
        }
        return unit;
    }
    if (named) {
        return named->unit;
    }
    const long firstRow = sizes.rows.rows.front().number;
    const std::string advice = R"(set sizeFileUnit to "bytes" or "packets")";
    if (!sizes.columns.haveOneBetween && !sizes.isPercent && !sizes.rows.mean) {
        file.refuse("the layout does not tell the unit of the sizes; " + advice, firstRow);
    }
    const Unit guess = sizes.columns.haveOneBetween ? packets : bytes;
    if (const std::string doubt = doubtAbout(guess, sizes, group.number("payloadLength")); !doubt.empty()) {
        file.warn(std::string("the sizes are taken to be in ") + (guess == bytes ? "bytes" : "packets") +
                      ", going by the layout alone, but " + doubt + "; " + advice,
                  firstRow);
    }
    return guess;
}

}  // namespace rcp
