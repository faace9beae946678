#include "embedded/ResultFiles.h"

#include <array>
#include <charconv>

#include "rcp/base/TimeText.h"

namespace embedded {
namespace {

/// With the 14 digits that OMNeT++ writes by default.
std::string toText(double value) {
    if (std::isnan(value)) {
        return "nan";
    }
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 14);
    return {digits.data(), written.ptr};
}

/// As OMNeT++ writes a string, so that no text can begin a line of its own.
std::string quoted(const std::string& text) {
    std::string result = "\"";
    for (const char character : text) {
        const std::size_t escape = std::string_view("\"\\\n\r\t").find(character);
        result += escape == std::string_view::npos ? std::string{character} : std::string{'\\', "\"\\nrt"[escape]};
    }
    return result + '"';
}

void check(const std::ofstream& file, const std::string& path) {
    if (!file) {
        throw std::runtime_error(path + ": cannot be written; is the folder missing, or the disk full?");
    }
}

}  // namespace

ResultFiles::ResultFiles(const Scenario& scenario)
    : scalarPath_(scenario.record.scalarFile),
      vectorPath_(scenario.record.vectorFile),
      scalars_(scalarPath_),
      vectors_(vectorPath_),
      warmup_(scenario.warmup) {
    scalars_ << scenario.record.preamble << scenario.record.parameterLines;
    vectors_ << scenario.record.preamble;
    check(scalars_, scalarPath_);
    check(vectors_, vectorPath_);
    for (const Scenario::Statistic& statistic : scenario.record.statistics) {
        statistics_[{statistic.module, statistic.name}].attributes = statistic.attributeLines;
    }
}

void ResultFiles::scalar(const std::string& module, const char* name, double value) {
    writeScalar(module, name, "", value);
}

void ResultFiles::indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                                const Attributes& attributes) {
    if (writeScalar(module, name, "[" + std::to_string(index) + "]", value)) {
        for (const auto& [key, text] : attributes) {
            scalars_ << "attr " << key << ' ' << quoted(text) << '\n';
        }
    }
}

// OMNeT++'s readers index a vector block by block, so points are written in long runs.
void ResultFiles::sample(const std::string& module, const char* name, rcp::Time now, double value) {
    constexpr std::size_t blockBytes = 1U << 15U;
    Statistic* statistic = find(module, name);
    if (statistic == nullptr || now < warmup_) {
        return;
    }
    if (statistic->vectorId < 0) {
        statistic->vectorId = vectorCount_++;
        vectors_ << "vector " << statistic->vectorId << ' ' << module << ' ' << name << ":vector TV\n"
                 << statistic->attributes;
    }
    statistic->pending += std::to_string(statistic->vectorId) + '\t' + rcp::toText(now) + '\t' + toText(value) + '\n';
    if (statistic->pending.size() >= blockBytes) {
        vectors_ << statistic->pending;
        statistic->pending.clear();
        check(vectors_, vectorPath_);
    }
}

void ResultFiles::close() {
    for (const auto& entry : statistics_) {
        vectors_ << entry.second.pending;
    }
    // OMNeT++ ends a finished run's files with an empty line.
    scalars_ << '\n';
    vectors_ << '\n';
    scalars_.close();
    vectors_.close();
    check(scalars_, scalarPath_);
    check(vectors_, vectorPath_);
}

ResultFiles::Statistic* ResultFiles::find(const std::string& module, const char* name) {
    const auto found = statistics_.find({module, name});
    return found == statistics_.end() ? nullptr : &found->second;
}

bool ResultFiles::writeScalar(const std::string& module, const char* name, const std::string& suffix, double value) {
    const Statistic* statistic = find(module, name);
    if (statistic != nullptr) {
        scalars_ << "scalar " << module << ' ' << name << suffix << ' ' << toText(value) << '\n'
                 << statistic->attributes;
    }
    return statistic != nullptr;
}

}  // namespace embedded
