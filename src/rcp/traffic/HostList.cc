#include "rcp/traffic/HostList.h"

#include <charconv>
#include <numeric>

#include "rcp/base/Parameters.h"
#include "rcp/traffic/Heading.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {
namespace {

class HostListReader {
public:
    HostListReader(const std::string& text, std::size_t hostCount, const std::string& subject)
        : text_(text), rest_(text), subject_(subject), isListed_(hostCount) {}

    HostList read() {
        HostList hosts;
        for (skip(separators); !rest_.empty(); skip(separators)) {
            const std::uint32_t first = index();
            const std::uint32_t last = take("..") || take("-") ? index() : first;
            if (last < first) {
                refuse("a range must rise");
            }
            for (std::uint32_t host = first; host <= last; ++host) {
                if (isListed_[host]) {
                    refuse("it names host " + std::to_string(host) + " twice");
                }
                isListed_[host] = true;
                hosts.push_back(host);
            }
        }
        if (hosts.empty()) {
            refuse("it names no host");
        }
        return hosts;
    }

private:
    static constexpr const char* blanks = " \t";
    static constexpr const char* separators = " \t,;";

    void skip(const char* characters) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
    }

    bool take(std::string_view mark) {
        skip(blanks);
        const bool isNext = rest_.substr(0, mark.size()) == mark;
        rest_.remove_prefix(isNext ? mark.size() : 0);
        return isNext;
    }

    std::uint32_t index() {
        skip(blanks);
        const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789")));
        if (digits.empty()) {
            refuse(R"(indices of host[] are wanted, such as "0, 2..5", or "all")");
        }
        rest_.remove_prefix(digits.size());
        std::uint32_t host = 0;
        const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), host).ec == std::errc();
        if (!fits || host >= isListed_.size()) {
            refuse(noSuchHost(digits, isListed_.size()));
        }
        return host;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(subject_ + " is " + inQuotes(text_) + ", but " + cause);
    }

    const std::string& text_;
    std::string_view rest_;
    const std::string& subject_;
    std::vector<bool> isListed_;
};

}  // namespace

bool namesAllHosts(const std::string& text) {
    return text.find_first_not_of(' ') == std::string::npos || (text.size() == 3 && Heading(text).key() == "all");
}

HostList readHostList(const std::string& text, std::size_t hostCount, const std::string& subject) {
    if (!namesAllHosts(text)) {
        return HostListReader(text, hostCount, subject).read();
    }
    HostList all(hostCount);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::string noSuchHost(const std::string& index, std::size_t hostCount) {
    return "there is no host[" + index + "]: the last is host[" + std::to_string(hostCount - 1) + "]";
}

}  // namespace rcp
