#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rcp {

/// The unit of a column.
struct Unit {
    enum class Base : std::uint8_t { Seconds, Bytes, Packets };

    /// From a word in lower case, such as "ms" or "kilobytes".
    static std::optional<Unit> named(std::string_view word);

    bool isSize() const { return base != Base::Seconds; }
    bool operator==(const Unit& other) const { return base == other.base && factor == other.factor; }

    Base base = Base::Seconds;
    double factor = 1;  ///< What one of it is in the base.
};

/// The heading of a column, or a line of text above a table, as its words in lower case.
class Heading {
public:
    using Words = std::initializer_list<std::string_view>;

    explicit Heading(const std::string& text);

    /// The words run together: "RTT (ms)", "rtt_ms" and "RttMs" all give "rttms".
    std::string key() const;
    bool hasWord(Words wanted) const;
    bool hasWordThatBegins(Words beginnings) const;

    /// The units of size that it gives to numbers elsewhere, as in "size in packets" or "Size (kB)".
    std::vector<Unit> statedSizeUnits() const;
    /// Also those that it merely has, as in "packet traces". Neither includes that of "1500 bytes".
    std::vector<Unit> mentionedSizeUnits() const;

private:
    struct Word {
        std::string text;
        std::string gap;  // The blanks and the punctuation before it.
    };

    std::optional<Unit> sizeUnitAt(std::size_t index) const;
    bool isStated(std::size_t index) const;
    bool opensClause(std::size_t index) const;

    std::vector<Word> words_;
};

/// Splits a line that may be a header, also one in a comment. Among blanks, a unit in brackets stays with its name.
std::vector<std::string> splitHeadings(const std::string& line, char separator);

}  // namespace rcp
