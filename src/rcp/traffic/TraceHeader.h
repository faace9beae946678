#pragma once

#include <array>

#include "rcp/traffic/Heading.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {

/// What the columns of a trace hold, going by their headings.
class TraceHeader {
public:
    enum Quantity : std::uint8_t { Start, Size, Rtt, Run, Group, Source, Destination };

    struct Column {
        std::size_t position = 0;
        std::string heading;
        std::optional<Unit> unit;
    };

    /// Nothing unless the line names the start and one more column, with some separator.
    static std::optional<TraceHeader> in(const TextFile::Line& line);

    /// Refuses a header that leaves a doubt, and warns of a column that is ignored but looks meant.
    void check(const TextFile& file) const;
    /// Looks for the columns of the source and the destination too, and judges them likewise.
    void findHosts(const TextFile& file);
    /// The column whose heading fits best, or null.
    const Column* column(Quantity quantity) const {
        return matches_[quantity].empty() ? nullptr : &matches_[quantity].front().column;
    }
    const TextFile::Line& line() const { return line_; }
    char separator() const { return separator_; }
    std::size_t width() const { return headings_.size(); }

private:
    /// From the best.
    enum class Fit : std::uint8_t { Documented, Name, Synonym, WithoutUnit };

    struct Match {
        Column column;
        Fit fit;
    };

    TraceHeader(TextFile::Line line, char separator);

    void matchAll(Quantity quantity);
    void match(Quantity quantity, std::size_t position, const std::string& key);
    void check(Quantity quantity, const TextFile& file) const;
    void checkMatches(Quantity quantity, const TextFile& file) const;
    std::vector<std::string> lookalikes(Quantity quantity) const;

    TextFile::Line line_;
    char separator_;
    std::vector<std::string> headings_;
    std::array<std::vector<Match>, Destination + 1> matches_;  // The best first.
};

}  // namespace rcp
