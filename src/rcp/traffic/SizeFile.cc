#include "rcp/traffic/SizeFile.h"

#include <sstream>

#include "rcp/traffic/FlowSpec.h"
#include "rcp/traffic/NumberReader.h"
#include "rcp/traffic/SizeUnit.h"

namespace rcp {
namespace {

class SizeReader {
public:
    SizeReader(std::istream& input, const Parameters& group, const Warn& warn)
        : file_(input, group.text("sizeFile"), warn),
          numbers_(file_),
          group_(group),
          rows_(file_),
          columns_(SizeColumns::of(rows_, file_)) {}

    SizeTable read() {
        std::optional<double> statedMean;
        if (rows_.mean) {
            statedMean = readSize({rows_.fieldsOf(*rows_.mean).front(), "the mean", rows_.mean->number});
        }
        for (const TextFile::Line& row : rows_.rows) {
            takeRow(row);
        }
        numbers_.finish();
        const bool isPercent = scaleProbabilities();
        table_.isStep = group_.text("sizeFileInterpolation") == "step";
        if (statedMean) {
            takeMean(*statedMean);
        }
        takeUnit(sizeUnitOf({rows_, columns_, table_, isPercent}, group_, file_));
        return table_;
    }

private:
    void takeRow(const TextFile::Line& row) {
        const SizeRows::Fields fields = rows_.fieldsOf(row);
        // Under headings, a column of notes need not be full.
        const bool fitsHeadings = columns_.headingLine > 0 && rows_.separator != ' ' &&
                                  fields.size() > std::max(columns_.size, columns_.probability) &&
                                  fields.size() <= columns_.headings.size() &&
                                  !columns_.headings[fields.size() - 1].empty();
        if (fields.size() != rows_.last.size() && !fitsHeadings) {
            file_.refuse("the row has " + std::to_string(fields.size()) + " fields, but the last has " +
                             std::to_string(rows_.last.size()),
                         row.number);
        }
        takePoint({fields[columns_.size], "the size", row.number},
                  {fields[columns_.probability], "the probability", row.number});
    }

    void takePoint(const NumberReader::Field& size, const NumberReader::Field& probability) {
        const SizeTable::Point point{readSize(size), readProbability(probability)};
        const SizeTable::Point last = table_.points.empty() ? SizeTable::Point{} : table_.points.back();
        if (point.size < 0 || point.size > FlowSpec::largestSize) {
            numbers_.refuse(size, "a size is from 0 to 1e15");
        }
        if (point.size < last.size) {
            numbers_.finish();
            numbers_.refuse(size, "that is below the size before");
        }
        if (point.probability < last.probability) {
            numbers_.refuse(probability, "a cumulative distribution cannot fall");
        }
        table_.points.push_back(point);
    }

    // Tabs come from spreadsheets, which may group thousands with points. Spaces come from programs.
    double readSize(const NumberReader::Field& field) {
        const bool hasSpaces = rows_.separator == ' ' && rows_.rows.back().text.find('\t') == std::string::npos;
        const bool isPointDecimal = rows_.separator == ',' || hasSpaces;
        return numbers_.read(field, isPointDecimal ? NumberReader::Decimal::Point : NumberReader::Decimal::Neither);
    }

    // Among blanks, a point in a probability settles the mark of the sizes too.
    double readProbability(const NumberReader::Field& field) {
        return rows_.separator == ' ' && field.text.find('.') != std::string::npos
                   ? numbers_.read(field, NumberReader::Decimal::Point)
                   : numbers_.readDecimal(field, rows_.separator);
    }

    /// Returns whether they were percentages.
    bool scaleProbabilities() {
        const double end = table_.points.back().probability;
        const bool isPercent = std::abs(end - 100) < 1e-4;
        const long lastRow = rows_.rows.back().number;
        if (!isPercent && std::abs(end - 1) >= 1e-6) {
            file_.refuse("the last probability must be 1, or 100 for percent; is the file cut short?", lastRow);
        }
        const std::string& heading = columns_.headings[columns_.probability];
        if (!isPercent && Heading(heading).hasWord({"%", "percent", "percentage", "pct"})) {
            file_.warn(inQuotes(heading) + " ends at 1, and is read as fractions, not percent; is the file cut short?",
                       lastRow);
        }
        for (SizeTable::Point& point : table_.points) {
            point.probability /= end;
        }
        return isPercent;
    }

    void takeMean(double stated) {
        constexpr double near = 0.01;
        if ((stated <= table_.points.front().size || stated > table_.points.back().size) && table_.points.size() > 1) {
            file_.refuse("this lone number cannot be the mean; does its row lack a probability?", rows_.mean->number);
        }
        if (group_.text("sizeFileInterpolation") != "auto") {
            return;
        }
        const double ofSteps = SizeTable{table_.points, false, true}.mean();
        const double ofLines = SizeTable{table_.points, false, false}.mean();
        table_.isStep = std::abs(ofSteps - stated) <= std::abs(ofLines - stated);
        if (std::abs(table_.mean() - stated) > near * stated) {
            std::ostringstream doubt;
            doubt << "the stated mean is " << stated << ", but the rows give " << ofLines << " if linear and "
                  << ofSteps << " as steps. They are read as " << (table_.isStep ? "steps" : "linear")
                  << R"(; set sizeFileInterpolation to "linear" or "step")";
            file_.warn(doubt.str(), rows_.mean->number);
        }
    }

    void takeUnit(const Unit& unit) {
        table_.isInBytes = unit.base == Unit::Base::Bytes;
        for (SizeTable::Point& point : table_.points) {
            point.size *= unit.factor;
        }
        if (table_.points.back().size > FlowSpec::largestSize) {
            file_.refuse("a size is from 0 to 1e15 bytes", rows_.rows.back().number);
        }
    }

    TextFile file_;
    NumberReader numbers_;
    const Parameters& group_;
    SizeRows rows_;
    SizeColumns columns_;
    SizeTable table_;
};

}  // namespace

SizeTable readSizes(std::istream& input, const Parameters& group, const Warn& warn) {
    return SizeReader(input, group, warn).read();
}

SizeTable readSizeFile(const Parameters& group, const Warn& warn) {
    std::ifstream file = TextFile::open(group.text("sizeFile"));
    return readSizes(file, group, warn);
}

}  // namespace rcp
