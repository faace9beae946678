#pragma once

#include <istream>
#include <string>
#include <vector>

namespace rcp {

/// Reads named columns of numbers from CSV, row by row, as people and spreadsheets save it.
/// Every refusal is an InputError with the file and the line.
class TableReader {
public:
    /// Reads up to the header: the first line that names all the columns, in any order or case.
    TableReader(std::istream& input, std::string fileName, std::vector<std::string> columns);

    /// Skips rows with no content. Returns false at the end.
    bool nextRow();
    /// `column` counts in the list given to the constructor.
    double number(std::size_t column);

    [[noreturn]] void refuse(const std::string& cause) const;
    [[noreturn]] void refuse(std::size_t column, const std::string& cause) const;

private:
    enum class Encoding : std::uint8_t { Bytes, Utf16Little, Utf16Big };

    void checkMark(std::size_t column, const std::string& text);
    std::string place() const;
    std::string message(std::size_t column, const std::string& cause) const;
    void readByteOrderMark();
    int nextCharacter();
    bool nextLine();
    void split();
    bool isHeader();

    std::streambuf& input_;
    std::string fileName_;
    std::vector<std::string> columns_;
    std::vector<std::size_t> positions_;
    std::size_t width_ = 0;
    Encoding encoding_ = Encoding::Bytes;
    char separator_ = ',';
    char decimalMark_ = 0;
    std::string doubt_;  // The complaint to make if no later number settles the decimal mark.
    bool afterReturn_ = false;
    std::string line_;
    std::vector<std::string> fields_;
    long lineNumber_ = 0;
};

}  // namespace rcp
