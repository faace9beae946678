#include "rcp/traffic/TraceTable.h"

#include <algorithm>

namespace rcp {
namespace {

/// Whether it has two numbers, or nothing but numbers.
bool looksLikeRow(const std::string& line, char separator) {
    std::vector<std::string> fields;
    splitFields(line, separator, fields);
    const auto isNumber = [](const std::string& field) { return NumberReader::parse(field).has_value(); };
    return std::count_if(fields.begin(), fields.end(), isNumber) >= 2 ||
           line.find_first_not_of("0123456789.,;|\t +-eE\"") == std::string::npos;
}

}  // namespace

TraceTable::TraceTable(TextFile& file, bool hasHosts) : file_(file), numbers_(file) {
    findHeader();
    if (hasHosts) {
        header_->findHosts(file_);
    }
    header_->check(file_);
    separator_ = header_->separator();
    if (!readAhead_.empty()) {
        fitToFirstRow(readAhead_.front().text);
    }
}

// A title may read like a header, so the last one above the rows counts. A comment counts if there is no other.
void TraceTable::findHeader() {
    constexpr long maxTitleLines = 100;
    while (file_.lineNumber() < maxTitleLines && file_.nextLine()) {
        const TextFile::Line line{file_.line(), file_.lineNumber()};
        const bool isComment = saysNothing(line.text);
        if (isComment && header_ && !saysNothing(header_->line().text)) {
            continue;
        }
        if (std::optional<TraceHeader> header = TraceHeader::in(line)) {
            header_ = std::move(header);
            readAhead_.clear();
        } else if (header_ && !isComment) {
            readAhead_.push_back(line);
            if (looksLikeRow(line.text, header_->separator())) {
                break;
            }
        }
    }
    if (!header_) {
        file_.refuse("there is no header line with the columns start_s,size_packets", 1);
    }
}

void TraceTable::fitToFirstRow(const std::string& row) {
    const std::string& header = header_->line().text;
    const auto widthWith = [&](char separator) {
        splitFields(row, separator, fields_);
        return fields_.size();
    };
    // A comment is prose, and need not be punctuated as the rows are.
    if (saysNothing(header)) {
        for (const char separator : {';', '\t', '|', ' ', ','}) {
            if (widthWith(separator) == header_->width() && NumberReader::parse(fields_.front())) {
                separator_ = separator;
                return;
            }
        }
    }
    // R's write.table quotes the names of its rows, and gives them no heading.
    const bool isQuoted = header.front() == '"' && row.front() == '"';
    if (isQuoted && widthWith(separator_) == header_->width() + 1 && !fields_.back().empty() && row.back() != '"') {
        rowNames_ = 1;
    }
}

bool TraceTable::nextRow() {
    if (!readAhead_.empty()) {
        split(readAhead_.front().text, readAhead_.front().number);
        readAhead_.pop_front();
        return true;
    }
    while (file_.nextLine()) {
        if (!saysNothing(file_.line())) {
            split(file_.line(), file_.lineNumber());
            return true;
        }
    }
    numbers_.finish();
    return false;
}

void TraceTable::split(const std::string& row, long lineNumber) {
    const std::size_t width = rowNames_ + header_->width();
    lineNumber_ = lineNumber;
    splitFields(row, separator_, fields_);
    while (fields_.size() > width && fields_.back().empty()) {
        fields_.pop_back();
    }
    if (fields_.size() > width) {
        file_.refuse("the row has " + std::to_string(fields_.size()) + " fields, but the header has " +
                         std::to_string(header_->width()),
                     lineNumber);
    }
    fields_.resize(width);
}

double TraceTable::number(Quantity quantity) {
    if (quantity == TraceHeader::Start || quantity == TraceHeader::Rtt) {
        return numbers_.readDecimal(field(quantity), separator_);
    }
    if (quantity >= TraceHeader::Source || (quantity == TraceHeader::Size && unit(quantity).factor <= 1)) {
        return numbers_.readWhole(field(quantity), separator_);
    }
    return numbers_.read(field(quantity),
                         separator_ == ',' ? NumberReader::Decimal::Point : NumberReader::Decimal::Neither);
}

}  // namespace rcp
