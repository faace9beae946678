#pragma once

#include <optional>
#include <string_view>

#include "rcp/traffic/TextFile.h"

namespace rcp {

/// Reads the numbers of one file, which may have decimal points or decimal commas, but not both.
class NumberReader {
public:
    /// Where a number stands, for a message.
    struct Field {
        const std::string& text;
        std::string_view name;
        long line;
    };

    /// Which marks begin the decimals beyond doubt, even in "1.000" and "1,000".
    enum class Decimal : std::uint8_t { Neither, Point, Either };

    explicit NumberReader(const TextFile& file) : file_(file) {}

    /// With either mark, and also if it is not finite.
    static std::optional<double> parse(std::string text);

    /// Throws InputError.
    double read(const Field& field, Decimal decimal);
    /// For a time or a probability, whose thousands nobody groups.
    double readDecimal(const Field& field, char separator);
    /// For a count. Beside one without a mark, "1,000" is not 1 with three decimals, whatever other columns have.
    double readWhole(const Field& field, char separator);
    /// Throws if no number has settled whether a mark begins the decimals.
    void finish() const;
    [[noreturn]] void refuse(const Field& field, const std::string& cause) const;

private:
    std::string message(const Field& field, const std::string& cause) const;

    const TextFile& file_;
    char decimalMark_ = 0;
    bool isSettled_ = false;
    std::string doubt_;
    bool hasBareWhole_ = false;
    std::string groupedWhole_;
};

}  // namespace rcp
