#include "rcp/traffic/NumberReader.h"

#include "rcp/base/LeadingNumber.h"
#include "rcp/base/Parameters.h"

namespace rcp {
namespace {

/// "1,000" is a thousand in some countries and one in others.
bool mayGroupThousands(const std::string& text, std::size_t mark) {
    return mark >= 1 && mark <= 3 && text.size() == mark + 4 && text.front() != '0' &&
           text.find_first_not_of("0123456789.,") == std::string::npos;
}

constexpr const char* ambiguousMark =
    "the mark may group thousands or begin the decimals; save the file with commas between fields, decimal points "
    "and no grouping";

}  // namespace

std::optional<double> NumberReader::parse(std::string text) {
    std::replace(text.begin(), text.end(), ',', '.');
    text.erase(0, text.rfind('+', 0) == 0 ? 1 : 0);
    const LeadingNumber number = leadingNumber(text);
    return number.isInRange && number.length == text.size() ? std::optional(number.value) : std::nullopt;
}

// One clear number anywhere in the file settles which mark begins the decimals.
double NumberReader::read(const Field& field, Decimal decimal) {
    const std::optional<double> value = parse(field.text);
    if (!value || !std::isfinite(*value)) {
        refuse(field, "that is not a finite number");
    }
    const std::size_t position = field.text.find_first_of(".,");
    if (position == std::string::npos) {
        return *value;
    }
    const char mark = field.text[position];
    if (decimalMark_ != 0 && mark != decimalMark_) {
        finish();
        refuse(field, ambiguousMark);
    }
    decimalMark_ = mark;
    if ((decimal == Decimal::Point && mark == '.') || !mayGroupThousands(field.text, position)) {
        isSettled_ = true;
        doubt_.clear();
    } else if (decimal != Decimal::Either && !isSettled_ && doubt_.empty()) {
        doubt_ = message(field, ambiguousMark);
    }
    return *value;
}

double NumberReader::readDecimal(const Field& field, char separator) {
    return read(field, separator == ',' ? Decimal::Point : Decimal::Either);
}

double NumberReader::readWhole(const Field& field, char separator) {
    const double value = read(field, separator == ',' ? Decimal::Point : Decimal::Neither);
    const std::size_t position = field.text.find_first_of(separator == ',' ? "," : ".,");
    hasBareWhole_ = hasBareWhole_ || field.text.find_first_of(".,") == std::string::npos;
    if (groupedWhole_.empty() && mayGroupThousands(field.text, position)) {
        groupedWhole_ = message(field, ambiguousMark);
    }
    if (hasBareWhole_ && !groupedWhole_.empty()) {
        throw InputError(groupedWhole_);
    }
    return value;
}

void NumberReader::finish() const {
    if (!doubt_.empty()) {
        throw InputError(doubt_);
    }
}

void NumberReader::refuse(const Field& field, const std::string& cause) const {
    throw InputError(message(field, cause));
}

std::string NumberReader::message(const Field& field, const std::string& cause) const {
    return file_.place(field.line) + std::string(field.name) + " is " + inQuotes(field.text) + ": " + cause;
}

}  // namespace rcp
