#include "rcp/traffic/TextFile.h"

#include <algorithm>
#include <filesystem>

#include "rcp/base/Parameters.h"

namespace rcp {
namespace {

constexpr int endOfFile = std::char_traits<char>::eof();
constexpr std::size_t longestLine = 1U << 20U;

void trim(std::string& text) {
    text.erase(text.find_last_not_of(" \t") + 1);
    text.erase(0, text.find_first_not_of(" \t"));
}

}  // namespace

TextFile::TextFile(std::istream& input, std::string name, Warn warn)
    : input_(*input.rdbuf()), name_(std::move(name)), warn_(std::move(warn)) {
    findEncoding();
}

// A run reads it more than once, which a pipe would not allow.
std::ifstream TextFile::open(const std::string& path) {
    std::ifstream file;
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        file.open(path, std::ios::binary);
    }
    if (!file.is_open()) {
        throw InputError(path + ": the file cannot be opened");
    }
    return file;
}

// A line ends at LF, at CR, or at both.
bool TextFile::nextLine() {
    line_.clear();
    int character = nextCharacter();
    if (afterReturn_ && character == '\n') {
        character = nextCharacter();
    }
    if (character == endOfFile) {
        return false;
    }
    ++lineNumber_;
    while (character != endOfFile && character != '\n' && character != '\r') {
        if (character == 0 || line_.size() == longestLine) {
            refuse("this is not a text file; save it as CSV");
        }
        line_ += static_cast<char>(character);
        character = nextCharacter();
    }
    afterReturn_ = character == '\r';
    return true;
}

std::string TextFile::place(long line) const {
    return name_ + ":" + std::to_string(line > 0 ? line : std::max(lineNumber_, 1L)) + ": ";
}

void TextFile::refuse(const std::string& cause, long line) const {
    throw InputError(place(line) + cause);
}

void TextFile::warn(const std::string& doubt, long line) const {
    if (warn_) {
        warn_(place(line) + doubt);
    }
}

void TextFile::findEncoding() {
    const int first = input_.sgetc();
    if (first == 0xFF || first == 0xFE) {
        encoding_ = first == 0xFF ? Encoding::Utf16Little : Encoding::Utf16Big;
        nextCharacter();
    } else if (first == 0xEF && input_.snextc() == 0xBB && input_.snextc() == 0xBF) {
        input_.sbumpc();
    }
}

// Names and numbers are ASCII, so the rest of UTF-16 need not be decoded.
int TextFile::nextCharacter() {
    const int first = input_.sbumpc();
    if (encoding_ == Encoding::Bytes || first == endOfFile) {
        return first;
    }
    const int second = input_.sbumpc();
    const int low = encoding_ == Encoding::Utf16Little ? first : second;
    const int high = encoding_ == Encoding::Utf16Little ? second : first;
    return high == 0 && low < 0x80 ? low : '?';
}

void splitFields(const std::string& line, char separator, std::vector<std::string>& fields) {
    fields.assign(1, "");
    bool quoted = false;
    for (const char character : line) {
        const bool separates = character == separator || (separator == ' ' && character == '\t');
        if (character == '"') {
            quoted = !quoted;
        } else if (!separates || quoted) {
            fields.back() += character;
        } else if (separator != ' ' || !fields.back().empty()) {
            fields.emplace_back();
        }
    }
    std::for_each(fields.begin(), fields.end(), trim);
}

// The space tells a comment from a spreadsheet's #DIV/0!.
bool saysNothing(const std::string& line) {
    return line.find_first_not_of(" \t,;|\"") == std::string::npos || line.rfind("# ", 0) == 0;
}

std::string inQuotes(const std::string& text) {
    constexpr std::size_t longestQuote = 40;
    return "'" + text.substr(0, longestQuote) + "'";
}

}  // namespace rcp
