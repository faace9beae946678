#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace rcp {

/// Takes what is allowed in a file but may not be meant, with the file and the line. It may be empty.
using Warn = std::function<void(const std::string&)>;

/// The lines of a file of numbers, in any encoding and with any line ends that a spreadsheet gives them.
///
/// This and `splitFields` use no library. Users compile src/rcp with opp_makemake or the IDE, which bring none for
/// it, and the standard library's one decoder of UTF-16 is deprecated. A new format is therefore read in Python.
class TextFile {
public:
    struct Line {
        std::string text;
        long number = 0;
    };

    TextFile(std::istream& input, std::string name, Warn warn);

    /// Throws InputError if it cannot be opened.
    static std::ifstream open(const std::string& path);

    /// Returns false at the end.
    bool nextLine();
    const std::string& line() const { return line_; }
    long lineNumber() const { return lineNumber_; }
    /// The start of a message about a line, by default the present one.
    std::string place(long line = 0) const;
    [[noreturn]] void refuse(const std::string& cause, long line = 0) const;
    void warn(const std::string& doubt, long line) const;

private:
    enum class Encoding : std::uint8_t { Bytes, Utf16Little, Utf16Big };

    void findEncoding();
    int nextCharacter();

    std::streambuf& input_;
    std::string name_;
    Warn warn_;
    Encoding encoding_ = Encoding::Bytes;
    bool afterReturn_ = false;
    std::string line_;
    long lineNumber_ = 0;
};

/// Splits a line outside quotes, and trims the fields. A space as the separator stands for any run of blanks.
void splitFields(const std::string& line, char separator, std::vector<std::string>& fields);

/// Whether a line is a comment, or has nothing but blanks, quotes and separators.
bool saysNothing(const std::string& line);

/// For a message: in quotes, and cut short if it is long.
std::string inQuotes(const std::string& text);

}  // namespace rcp
