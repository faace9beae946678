#include "rcp/traffic/DeliveryTrace.h"

#include <filesystem>
#include <set>
#include <utility>

#include "rcp/base/LeadingNumber.h"
#include "rcp/base/Parameters.h"
#include "rcp/traffic/TextFile.h"

namespace rcp {
namespace {

using Milliseconds = std::chrono::milliseconds;

constexpr std::int64_t latest = 1'000'000'000;
constexpr std::uintmax_t largestFile = 200'000'000;

/// Without what a spreadsheet puts around a lone column.
std::string cellOf(const std::string& line) {
    const char* const around = " \t,;|\"";
    const std::size_t begin = line.find_first_not_of(around);
    return line.substr(begin, line.find_last_not_of(around) + 1 - begin);
}

bool isHeading(const std::string& cell) {
    return std::any_of(cell.begin(), cell.end(), [](unsigned char letter) { return std::isalpha(letter) != 0; }) &&
           std::isdigit(static_cast<unsigned char>(cell.front())) == 0 && leadingNumber(cell).length != cell.size();
}

std::string lastWordOf(const std::string& heading) {
    std::string word;
    bool isInWord = false;
    for (const char each : heading) {
        const auto letter = static_cast<unsigned char>(each);
        const bool wasInWord = std::exchange(isInWord, std::isalnum(letter) != 0 || letter == '\'');
        if (isInWord) {
            word.resize(wasInWord ? word.size() : 0);
            word += static_cast<char>(std::tolower(letter));
        }
    }
    return word;
}

/// Otherwise it is a title, and more may follow.
bool namesColumn(const TextFile& file, const std::string& heading) {
    const std::set<std::string> otherUnits{"s",     "sec",          "secs", "seconds", "us",    "usec",
                                           "usecs", "microseconds", "ns",   "nsec",    "nsecs", "nanoseconds"};
    const std::string word = lastWordOf(heading);
    if (otherUnits.count(word) > 0) {
        file.refuse(inQuotes(heading) + " names another unit, and a Mahimahi file is in milliseconds");
    }
    return word == "ms" || word == "milliseconds" || word == "time" || word == "timestamp";
}

std::int32_t timeIn(const TextFile& file, const std::string& cell) {
    const auto [value, length, isInRange] = leadingNumber(cell);
    const std::string_view rest = std::string_view(cell).substr(length);
    const bool mayBeThousands = length > 4 && cell.compare(length - 4, 4, ".000") == 0;
    if (!isInRange || value != std::floor(value) || mayBeThousands ||
        !(rest.empty() || rest == "ms" || rest == " ms")) {
        file.refuse(inQuotes(cell) + " is not one whole number of milliseconds, as each line of a Mahimahi file is");
    }
    if (value < 0 || value > static_cast<double>(latest)) {
        file.refuse(inQuotes(cell) + " is not between 0 and " + std::to_string(latest) +
                    " ms; times count from the start of the trace");
    }
    return static_cast<std::int32_t>(value);
}

}  // namespace

DeliveryTrace::DeliveryTrace(std::istream& input, const std::string& name) {
    TextFile file(input, name, {});
    bool hasColumnName = false;
    while (file.nextLine()) {
        if (saysNothing(file.line())) {
            continue;
        }
        const std::string cell = cellOf(file.line());
        if (milliseconds_.empty() && isHeading(cell) && (namesColumn(file, cell) || !hasColumnName)) {
            hasColumnName = namesColumn(file, cell);
            continue;
        }
        const std::int32_t time = timeIn(file, cell);
        if (!milliseconds_.empty() && time < milliseconds_.back()) {
            file.refuse(cell + " ms comes after " + std::to_string(milliseconds_.back()) +
                        " ms, but the times of a Mahimahi file never fall");
        }
        milliseconds_.push_back(time);
    }
    if (milliseconds_.empty()) {
        file.refuse("it has no times; a Mahimahi file has a whole number of milliseconds on each line");
    }
    if (milliseconds_.back() == 0) {
        file.refuse("its last time is its length, and so must be above 0");
    }
}

Rate DeliveryTrace::meanRate() const {
    return Rate::of(static_cast<Bytes>(milliseconds_.size()) * chanceBytes, Milliseconds(milliseconds_.back()));
}

Time DeliveryTrace::timeOf(std::int64_t chance) const {
    const auto lines = static_cast<std::int64_t>(milliseconds_.size());
    const Milliseconds time(chance / lines * milliseconds_.back() +
                            milliseconds_[static_cast<std::size_t>(chance % lines)]);
    return std::min(time, std::chrono::floor<Milliseconds>(never));
}

std::int64_t DeliveryTrace::chancesBefore(Time time) const {
    const std::int64_t last = std::chrono::ceil<Milliseconds>(time).count() - 1;
    const std::int64_t length = milliseconds_.back();
    const std::int64_t within = (last % length + length) % length;
    const auto after = std::upper_bound(milliseconds_.begin(), milliseconds_.end(), within);
    return (last - within) / length * static_cast<std::int64_t>(milliseconds_.size()) + (after - milliseconds_.begin());
}

std::shared_ptr<const DeliveryTrace> DeliveryTraces::get(const std::string& path) {
    std::shared_ptr<const DeliveryTrace>& trace = known_[path];
    if (!trace) {
        std::ifstream file = TextFile::open(path);
        if (std::filesystem::file_size(path) > largestFile) {
            throw InputError(path + ": a delivery trace can have at most 200 MB");
        }
        trace = std::make_shared<DeliveryTrace>(file, path);
    }
    return trace;
}

}  // namespace rcp
