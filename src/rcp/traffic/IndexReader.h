#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <string>

#include "rcp/base/Parameters.h"
#include "rcp/base/Range.h"
#include "rcp/traffic/Heading.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {

inline bool saysAll(const std::string& text) {
    return text.size() == 3 && Heading(text).key() == "all";
}

/// Reads indices and ranges such as "0, 2..5". Its errors begin with `subject`.
class IndexReader {
public:
    using TooHigh = std::function<std::string(const std::string& digits)>;

    /// `what` names the indices, which must be below `count`. The text must outlive this.
    IndexReader(const std::string& text, std::string subject, const char* what, std::int64_t count, TooHigh tooHigh)
        : text_(text),
          rest_(text),
          subject_(std::move(subject)),
          what_(what),
          count_(count),
          tooHigh_(std::move(tooHigh)) {}

    /// Nothing at the end.
    std::optional<Range> next() {
        skip(" \t,;");
        if (rest_.empty()) {
            return std::nullopt;
        }
        const std::int64_t first = index();
        const std::int64_t last = take("..") || take("-") ? index() : first;
        if (last < first) {
            refuse("a range must rise");
        }
        return Range{first, last + 1};
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(subject_ + " is " + inQuotes(text_) + ", but " + cause);
    }

private:
    static constexpr const char* blanks = " \t";

    void skip(const char* characters) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
    }

    bool take(std::string_view mark) {
        skip(blanks);
        const bool isNext = rest_.substr(0, mark.size()) == mark;
        rest_.remove_prefix(isNext ? mark.size() : 0);
        return isNext;
    }

    std::int64_t index() {
        skip(blanks);
        const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789")));
        if (digits.empty()) {
            refuse(std::string(what_) + R"( are wanted, such as "0, 2..5", or "all")");
        }
        rest_.remove_prefix(digits.size());
        std::int64_t value = 0;
        const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
        if (!fits || value >= count_) {
            refuse(tooHigh_(digits));
        }
        return value;
    }

    const std::string& text_;
    std::string_view rest_;
    std::string subject_;
    const char* what_;
    std::int64_t count_;
    TooHigh tooHigh_;
};

}  // namespace rcp
