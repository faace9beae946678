#pragma once

#include <deque>

#include "rcp/traffic/NumberReader.h"
#include "rcp/traffic/TraceHeader.h"

namespace rcp {

/// Reads the numbers of a trace row by row, as people, spreadsheets, R and pandas save it.
/// Every refusal is an InputError with the file and the line.
class TraceTable {
public:
    using Quantity = TraceHeader::Quantity;

    /// Reads up to the first row. Without `hasHosts`, columns that name hosts are passed over like any other.
    TraceTable(TextFile& file, bool hasHosts);

    bool has(Quantity quantity) const { return header_->column(quantity) != nullptr; }
    const Unit& unit(Quantity quantity) const { return *header_->column(quantity)->unit; }
    /// Skips rows with no content. Returns false at the end.
    bool nextRow();
    const std::string& text(Quantity quantity) const {
        return fields_[rowNames_ + header_->column(quantity)->position];
    }
    /// As it is written, in the column's own unit.
    double number(Quantity quantity);
    [[noreturn]] void refuse(Quantity quantity, const std::string& cause) const {
        numbers_.refuse(field(quantity), cause);
    }

private:
    NumberReader::Field field(Quantity quantity) const {
        return {text(quantity), header_->column(quantity)->heading, lineNumber_};
    }
    void findHeader();
    void fitToFirstRow(const std::string& row);
    void split(const std::string& row, long lineNumber);

    TextFile& file_;
    NumberReader numbers_;
    std::optional<TraceHeader> header_;
    std::deque<TextFile::Line> readAhead_;
    char separator_ = ',';
    std::size_t rowNames_ = 0;  // 1 if rows begin with a field that has no heading.
    std::vector<std::string> fields_;
    long lineNumber_ = 0;
};

}  // namespace rcp
