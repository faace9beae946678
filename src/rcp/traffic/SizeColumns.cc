#include "rcp/traffic/SizeColumns.h"

#include <algorithm>
#include <tuple>

#include "rcp/traffic/Heading.h"
#include "rcp/traffic/NumberReader.h"

namespace rcp {
namespace {

using Headings = std::vector<std::string>;
using Positions = std::vector<std::size_t>;

bool namesCumulative(const Heading& heading) {
    return heading.hasWordThatBegins({"cdf", "ecdf", "cum"});
}

bool namesProbability(const Heading& heading) {
    return namesCumulative(heading) || heading.key() == "p" || heading.hasWord({"%", "pct", "share"}) ||
           heading.hasWordThatBegins({"prob", "percent", "frac", "proportion", "quantile"});
}

/// 2 for a size by its name, 1 for one by its unit alone, and otherwise 0.
int sizeFit(const Heading& heading) {
    if (namesProbability(heading)) {
        return 0;
    }
    if (heading.key().find("size") != std::string::npos || heading.hasWord({"length", "len"})) {
        return 2;
    }
    return heading.mentionedSizeUnits().empty() ? 0 : 1;
}

bool namesIndex(const Heading& heading) {
    return heading.key().empty() || heading.hasWord({"index", "idx", "id", "row", "unnamed"});
}

bool namesAnything(const std::string& text) {
    return namesProbability(Heading(text)) || sizeFit(Heading(text)) > 0;
}

/// Parts "size in packets cumulative percent" where it turns from one quantity to the other.
Headings splitByMeaning(const std::string& line) {
    Headings headings(1);
    for (const std::string& word : splitHeadings(line, ' ')) {
        // "CDF of flow sizes" is a title.
        if (word == "of" || word == "by" || word == "against" || word.rfind("vs", 0) == 0 || word == "versus") {
            return {};
        }
        if (namesAnything(word) && namesAnything(headings.back()) &&
            namesProbability(Heading(word)) != namesProbability(Heading(headings.back()))) {
            headings.emplace_back();
        }
        headings.back() += (headings.back().empty() ? "" : " ") + word;
    }
    return headings;
}

class ColumnFinder {
public:
    ColumnFinder(const SizeRows& rows, const TextFile& file) : rows_(rows), file_(file), width_(rows.last.size()) {
        if (width_ > 2) {
            const std::vector<double> first = rows.column(0);
            const std::vector<double> second = rows.column(1);
            const auto skips = [](double one, double next) { return next != one + 1; };
            firstCounts_ = first.front() <= 1 && std::adjacent_find(first.begin(), first.end(), skips) == first.end();
            secondRises_ = std::is_sorted(second.begin(), second.end()) && second.front() < second.back();
        }
    }

    SizeColumns find() const {
        for (const TextFile::Line& line : rows_.above) {
            if (std::optional<SizeColumns> columns = columnsUnder(line)) {
                columns->headingLine = line.number;
                return checked(*columns);
            }
        }
        return checked(choose(Headings(width_), false));
    }

private:
    std::optional<SizeColumns> columnsUnder(const TextFile::Line& line) const {
        const bool isComment = line.text.front() == '#';
        for (const char separator : {rows_.separator == ' ' ? '\t' : rows_.separator, ',', ';', '|', ' '}) {
            const bool isHeader = separator != ' ' && !isComment &&
                                  rows_.rows.back().text.find(separator) != std::string::npos &&
                                  (separator == rows_.separator || separator == '\t');
            if (std::optional<SizeColumns> columns = columnsUnder(splitHeadings(line.text, separator), isHeader)) {
                return columns;
            }
        }
        return columnsUnder(splitByMeaning(line.text), false);
    }

    std::optional<SizeColumns> columnsUnder(Headings headings, bool isHeader) const {
        // R's write.table gives the names of its rows no heading.
        const bool isQuoted = rows_.rows.front().text.front() == '"';
        const bool isNamed = std::any_of(headings.begin(), headings.end(), namesAnything);
        if (headings.size() + 1 == width_ && secondRises_ && (isQuoted || (isNamed && (firstCounts_ || isHeader)))) {
            headings.insert(headings.begin(), "");
        }
        if (headings.size() < width_ || (headings.size() > width_ && !isHeader)) {
            return std::nullopt;
        }
        const bool hasIndex =
            width_ > 2 && namesIndex(Heading(headings[0])) && !namesAnything(headings[0]) && !headings[1].empty();
        if (!isNamed && !hasIndex) {
            return std::nullopt;
        }
        const SizeColumns columns = choose(std::move(headings), hasIndex);
        return areCredible(columns, hasIndex, isHeader) ? std::optional(columns) : std::nullopt;
    }

    // What is not punctuated as the rows are may be prose, so the numbers must bear it out.
    bool areCredible(const SizeColumns& columns, bool hasIndex, bool isHeader) const {
        const bool isProbabilityNamed = namesProbability(Heading(columns.headings[columns.probability]));
        if (!isProbabilityNamed && columns.size == width_ - 1 && rows_.endsAsProbability(columns.size)) {
            return false;
        }
        const bool followsIndex = secondRises_ && (hasIndex || (firstCounts_ && isProbabilityNamed));
        const bool leads = columns.size == 0 || (columns.probability == 0 && columns.size == 1) || followsIndex;
        return isHeader || (leads && rows_.endsAsProbability(columns.probability));
    }

    Positions numericColumns() const {
        Positions positions;
        for (std::size_t position = 0; position < width_; ++position) {
            if (NumberReader::parse(rows_.last[position])) {
                positions.push_back(position);
            }
        }
        return positions;
    }

    SizeColumns choose(Headings headings, bool hasIndex) const {
        Positions free = numericColumns();
        if (hasIndex && free.size() > 2 && free.front() == 0) {
            free.erase(free.begin());
        }
        const std::size_t first = free.front();
        const bool areThree = free.size() == 3;
        // Among equals, the last is the probability and the first is the size.
        const auto probability = std::max_element(free.rbegin(), free.rend(), [&](std::size_t a, std::size_t b) {
            return probabilityFit(headings[a], a) < probabilityFit(headings[b], b);
        });
        SizeColumns columns;
        columns.probability = *probability;
        free.erase(std::next(probability).base());
        columns.size = *std::max_element(free.begin(), free.end(), [&](std::size_t a, std::size_t b) {
            return sizeFit(Heading(headings[a])) < sizeFit(Heading(headings[b]));
        });
        columns.haveOneBetween = areThree && columns.size == first && columns.probability == first + 2;
        columns.headings = std::move(headings);
        return columns;
    }

    // Beside the share of the flows, a file may give the share of the bytes.
    std::tuple<bool, bool, bool, bool, bool> probabilityFit(const std::string& text, std::size_t position) const {
        const Heading heading(text);
        const bool isNamed = namesProbability(heading);
        return {isNamed, sizeFit(heading) == 0, isNamed && rows_.endsAsProbability(position), namesCumulative(heading),
                isNamed && heading.mentionedSizeUnits().empty()};
    }

    SizeColumns checked(const SizeColumns& columns) const {
        const long line = columns.headingLine > 0 ? columns.headingLine : rows_.rows.front().number;
        const bool isSizeNamed = sizeFit(Heading(columns.headings[columns.size])) > 0;
        const bool isProbabilityNamed = namesProbability(Heading(columns.headings[columns.probability]));
        const Positions numeric = numericColumns();
        const bool skipsIndex = columns.size != 0 && columns.probability != 0 && numeric.front() == 0;
        if (numeric.size() > (skipsIndex ? 3U : 2U) && !columns.haveOneBetween &&
            !(isSizeNamed && isProbabilityNamed)) {
            file_.refuse("it is not clear which columns to read; head two of them size_bytes or size_packets, and cdf",
                         line);
        }
        if (columns.size == 0 && !isSizeNamed && firstCounts_ && secondRises_) {
            file_.warn(
                "the first column counts the rows, and is read as the size; if it is an index, head the "
                "size's column size_bytes or size_packets",
                line);
        }
        for (const std::size_t position : numeric) {
            const Heading heading(columns.headings[position]);
            const bool isSize = sizeFit(heading) > 0;
            const bool looksMeant = isSize || (namesCumulative(heading) && rows_.endsAsProbability(position));
            if (looksMeant && position != columns.size && position != columns.probability) {
                file_.warn("the column " + inQuotes(columns.headings[position]) + " is ignored, since " +
                               inQuotes(columns.headings[isSize ? columns.size : columns.probability]) + " gives the " +
                               (isSize ? "size" : "probability"),
                           line);
            }
        }
        return columns;
    }

    const SizeRows& rows_;
    const TextFile& file_;
    std::size_t width_;
    bool firstCounts_ = false;  // Together these two are what an index before the sizes looks like.
    bool secondRises_ = false;
};

}  // namespace

SizeColumns SizeColumns::of(const SizeRows& rows, const TextFile& file) {
    return ColumnFinder(rows, file).find();
}

}  // namespace rcp
