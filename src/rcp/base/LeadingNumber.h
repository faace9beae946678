#pragma once

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>

namespace rcp {

struct LeadingNumber {
    double value = NAN;
    std::size_t length = 0;  ///< Zero if the text begins with none.
    bool isInRange = false;
};

/// What std::from_chars reads, which libc++ lacks for doubles.
inline LeadingNumber leadingNumber(const std::string& text) {
    // strtod would also take a blank, a plus or hexadecimal. It follows the locale, which Qtenv sets.
    std::string digits = text.substr(0, text.rfind('+', 0) == 0 ? 0 : text.find_first_of("xX, \t\r\n\v\f"));
    std::replace(digits.begin(), digits.end(), '.', *std::localeconv()->decimal_point);
    char* end = nullptr;
    errno = 0;
    const double value = std::strtod(digits.c_str(), &end);
    const auto length = static_cast<std::size_t>(end - digits.c_str());
    const bool isInRange = length > 0 && (errno == 0 || std::fpclassify(value) == FP_SUBNORMAL);
    return {isInRange ? value : NAN, length, isInRange};
}

}  // namespace rcp
