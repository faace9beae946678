#pragma once

#include <optional>

#include "rcp/traffic/TextFile.h"

namespace rcp {

/// The lines of a distribution's file, sorted into text above, a stated mean, and rows.
struct SizeRows {
    using Fields = std::vector<std::string>;

    /// Reads the whole file. Throws InputError if it has no row.
    explicit SizeRows(TextFile& file);

    /// Without empty ones at the end, and without the signs of percentages.
    Fields fieldsOf(const TextFile::Line& line) const;
    /// Not a number where a row has none.
    std::vector<double> column(std::size_t position) const;
    /// Whether it ends at 1 or at 100, as a cumulative probability does.
    bool endsAsProbability(std::size_t position) const;

    std::vector<TextFile::Line> above;  ///< Titles, comments and headings, the nearest first.
    std::optional<TextFile::Line> mean;
    std::vector<TextFile::Line> rows;
    char separator = ' ';
    Fields last;  ///< Of the last sound row, which sets the layout.

private:
    bool findLayout(bool allowsText);
    bool isText(const TextFile::Line& line) const;
};

}  // namespace rcp
