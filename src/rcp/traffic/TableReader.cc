#include "rcp/traffic/TableReader.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <regex>

#include "rcp/base/Parameters.h"

namespace rcp {
namespace {

constexpr int endOfFile = std::char_traits<char>::eof();
constexpr long maxTitleLines = 100;

void trim(std::string& text) {
    text.erase(text.find_last_not_of(" \t") + 1);
    text.erase(0, text.find_first_not_of(" \t"));
}

bool isNamed(const std::string& field, const std::string& name) {
    return std::equal(field.begin(), field.end(), name.begin(), name.end(),
                      [](unsigned char a, unsigned char b) { return std::tolower(a) == b; });
}

/// "1,000" is a thousand in some countries and one in others.
bool mayGroupThousands(const std::string& text) {
    static const std::regex grouped("[1-9][0-9]{0,2}[.,][0-9]{3}");
    return std::regex_match(text, grouped);
}

constexpr const char* ambiguousMark =
    "the mark may group thousands or begin the decimals; save the file with commas between fields, decimal points "
    "and no grouping";

}  // namespace

TableReader::TableReader(std::istream& input, std::string fileName, std::vector<std::string> columns)
    : input_(*input.rdbuf()), fileName_(std::move(fileName)), columns_(std::move(columns)) {
    readByteOrderMark();
    while (lineNumber_ < maxTitleLines && nextLine()) {
        if (isHeader()) {
            return;
        }
    }
    std::string names;
    for (const std::string& column : columns_) {
        names += (names.empty() ? "" : ",") + column;
    }
    lineNumber_ = 1;
    refuse("there is no header line with the columns " + names);
}

bool TableReader::nextRow() {
    while (nextLine()) {
        split();
        const bool isBlank = std::all_of(fields_.begin(), fields_.end(), [](const auto& f) { return f.empty(); });
        // The space tells a comment from a spreadsheet's #DIV/0!.
        if (isBlank || line_.rfind("# ", 0) == 0) {
            continue;
        }
        while (fields_.size() > width_ && fields_.back().empty()) {
            fields_.pop_back();
        }
        if (fields_.size() > width_) {
            refuse("the row has " + std::to_string(fields_.size()) + " fields, but the header has " +
                   std::to_string(width_));
        }
        fields_.resize(width_);
        return true;
    }
    if (!doubt_.empty()) {
        throw InputError(doubt_);
    }
    return false;
}

double TableReader::number(std::size_t column) {
    std::string text = fields_[positions_[column]];
    checkMark(column, text);
    std::replace(text.begin(), text.end(), ',', '.');
    const char* const end = text.data() + text.size();
    double value = 0;
    const auto parsed = std::from_chars(text.data() + (text.rfind('+', 0) == 0 ? 1 : 0), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) {
        refuse(column, "that is not a finite number");
    }
    return value;
}

// Where commas separate the fields, a point begins the decimals. Elsewhere either mark may, and one
// clear number anywhere in the file settles which.
void TableReader::checkMark(std::size_t column, const std::string& text) {
    const std::size_t position = text.find_first_of(".,");
    if (position == std::string::npos) {
        return;
    }
    const char mark = text[position];
    if (separator_ == ',' ? mark == ',' : decimalMark_ != 0 && mark != decimalMark_) {
        refuse(column, ambiguousMark);
    }
    if (separator_ == ',' || !mayGroupThousands(text)) {
        doubt_.clear();
    } else if (decimalMark_ == 0) {
        doubt_ = message(column, ambiguousMark);
    }
    decimalMark_ = mark;
}

void TableReader::refuse(const std::string& cause) const {
    throw InputError(place() + cause);
}

void TableReader::refuse(std::size_t column, const std::string& cause) const {
    throw InputError(message(column, cause));
}

std::string TableReader::place() const {
    return fileName_ + ":" + std::to_string(lineNumber_) + ": ";
}

std::string TableReader::message(std::size_t column, const std::string& cause) const {
    constexpr std::size_t longestQuote = 40;
    return place() + columns_[column] + " is '" + fields_[positions_[column]].substr(0, longestQuote) + "': " + cause;
}

void TableReader::readByteOrderMark() {
    const int first = input_.sgetc();
    if (first == 0xFF || first == 0xFE) {
        encoding_ = first == 0xFF ? Encoding::Utf16Little : Encoding::Utf16Big;
        nextCharacter();
    } else if (first == 0xEF && input_.snextc() == 0xBB && input_.snextc() == 0xBF) {
        input_.sbumpc();
    }
}

// Names and numbers are ASCII, so the rest of UTF-16 need not be decoded.
int TableReader::nextCharacter() {
    const int first = input_.sbumpc();
    if (encoding_ == Encoding::Bytes || first == endOfFile) {
        return first;
    }
    const int second = input_.sbumpc();
    const int low = encoding_ == Encoding::Utf16Little ? first : second;
    const int high = encoding_ == Encoding::Utf16Little ? second : first;
    return high == 0 && low < 0x80 ? low : '?';
}

// A line ends at LF, at CR, or at both.
bool TableReader::nextLine() {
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
        line_ += static_cast<char>(character);
        character = nextCharacter();
    }
    afterReturn_ = character == '\r';
    return true;
}

void TableReader::split() {
    fields_.assign(1, "");
    bool quoted = false;
    for (const char character : line_) {
        if (character == '"') {
            quoted = !quoted;
        } else if (character == separator_ && !quoted) {
            fields_.emplace_back();
        } else {
            fields_.back() += character;
        }
    }
    std::for_each(fields_.begin(), fields_.end(), trim);
}

bool TableReader::isHeader() {
    for (const char separator : {',', ';', '\t', '|'}) {
        separator_ = separator;
        split();
        width_ = fields_.size();
        positions_.clear();
        for (const std::string& column : columns_) {
            const auto matches = [&](const std::string& field) { return isNamed(field, column); };
            const auto found = std::find_if(fields_.begin(), fields_.end(), matches);
            if (found == fields_.end()) {
                break;
            }
            if (std::any_of(found + 1, fields_.end(), matches)) {
                refuse("two columns are named " + column);
            }
            positions_.push_back(static_cast<std::size_t>(found - fields_.begin()));
        }
        if (positions_.size() == columns_.size()) {
            return true;
        }
    }
    return false;
}

}  // namespace rcp
