#include "rcp/traffic/SizeRows.h"

#include <algorithm>
#include <cmath>

#include "rcp/traffic/NumberReader.h"

namespace rcp {
namespace {

bool isNumber(const std::string& field) {
    return NumberReader::parse(field).has_value();
}

std::size_t numbersIn(const SizeRows::Fields& fields) {
    return static_cast<std::size_t>(std::count_if(fields.begin(), fields.end(), isNumber));
}

}  // namespace

SizeRows::SizeRows(TextFile& file) {
    constexpr long mostLines = 1'000'000;
    constexpr std::size_t mostLinesAbove = 100;
    constexpr std::size_t longestHeading = 2000;
    while (file.nextLine()) {
        if (file.lineNumber() > mostLines) {
            file.refuse("a distribution has at most a million lines");
        }
        if (!saysNothing(file.line()) || file.line().rfind('#', 0) == 0) {
            rows.push_back({file.line(), file.lineNumber()});
        }
    }
    if (!findLayout(false) && !findLayout(true)) {
        file.refuse("there is no row with a size and a cumulative probability", 1);
    }
    auto first = rows.begin();
    for (; first != rows.end() && (isText(*first) || (!mean && fieldsOf(*first).size() == 1)); ++first) {
        if (isText(*first)) {
            above.push_back({first->text.substr(0, longestHeading), first->number});
        } else {
            mean = *first;
        }
    }
    std::reverse(above.begin(), above.end());
    above.resize(std::min(above.size(), mostLinesAbove));
    rows.erase(rows.begin(), first);
    rows.erase(std::remove_if(rows.begin(), rows.end(), [](const auto& row) { return saysNothing(row.text); }),
               rows.end());
    if (rows.empty()) {
        file.refuse("there is no row with a size and a cumulative probability", 1);
    }
}

// The last row of numbers decides, since a title or a mean may come first.
bool SizeRows::findLayout(bool allowsText) {
    const std::string separators = allowsText ? ";|\t, " : ";|, ";
    for (auto line = rows.rbegin(); line != rows.rend(); ++line) {
        for (const char candidate : saysNothing(line->text) ? "" : separators) {
            separator = candidate;
            last = fieldsOf(*line);
            if (numbersIn(last) >= 2 && (allowsText || numbersIn(last) == last.size())) {
                return true;
            }
        }
    }
    return false;
}

// A row with a slip in it must not pass for a title.
bool SizeRows::isText(const TextFile::Line& line) const {
    const Fields fields = fieldsOf(line);
    const std::size_t numbers = numbersIn(fields);
    if (numbers == 0 || saysNothing(line.text)) {
        return true;
    }
    if (fields.size() != last.size()) {
        return numbers < fields.size() && !(isNumber(fields[0]) && isNumber(fields[1]));
    }
    // pandas numbers the columns that have no names.
    return fields.size() > 2 && fields[0].empty() && fields[1] == "0" && fields[2] == "1" && !last[0].empty();
}

SizeRows::Fields SizeRows::fieldsOf(const TextFile::Line& line) const {
    Fields fields;
    splitFields(line.text, separator, fields);
    while (fields.size() > 1 && fields.back().empty()) {
        fields.pop_back();
    }
    for (std::string& field : fields) {
        if (!field.empty() && field.back() == '%') {
            const std::string number = field.substr(0, field.find_last_not_of("% ") + 1);
            field = isNumber(number) ? number : field;
        }
    }
    return fields;
}

std::vector<double> SizeRows::column(std::size_t position) const {
    std::vector<double> values;
    for (const TextFile::Line& row : rows) {
        const Fields fields = fieldsOf(row);
        values.push_back(position < fields.size() ? NumberReader::parse(fields[position]).value_or(NAN) : NAN);
    }
    return values;
}

bool SizeRows::endsAsProbability(std::size_t position) const {
    const double end = NumberReader::parse(last[position]).value_or(NAN);
    return std::abs(end - 1) < 1e-6 || std::abs(end - 100) < 1e-4;
}

}  // namespace rcp
