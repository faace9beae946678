#pragma once

#include <string>
#include <vector>

#include "rcp/base/Parameters.h"

namespace rcp {

/// A mistake in an expression.
class ExpressionError : public InputError {
public:
    ExpressionError(std::size_t at, const std::string& why)
        : InputError("at character " + std::to_string(at + 1) + ": " + why), offset(at) {}
    /// The same, with words before its message.
    ExpressionError(const std::string& start, const ExpressionError& error)
        : InputError(start + error.what()), offset(error.offset) {}

    std::size_t offset;
};

/// Arithmetic on named numbers, as in C. A NaN is never lost in a comparison, `min` or `max`, only in a branch
/// that is not taken.
///
/// It uses no library, since users compile src/rcp with opp_makemake or the IDE, which bring none.
class Expression {
public:
    static constexpr std::size_t longest = 2000;
    static constexpr int deepest = 50;

    /// Throws ExpressionError.
    Expression(const std::string& text, const std::vector<std::string>& symbols);

    /// Takes the symbols' values, in their order.
    double evaluate(std::initializer_list<double> values);

private:
    friend class ExpressionParser;

    enum class Operation : std::uint8_t {
        Add,
        Subtract,
        Multiply,
        Divide,
        Negate,
        Less,
        AtMost,
        Greater,
        AtLeast,
        Equal,
        Unequal,
        Choose,
        Min,
        Max,
        Abs,
        Exp,
        Log,
        Pow,
        Sqrt
    };

    /// Its numbers are positions in `slots_`.
    struct Step {
        Operation operation;
        std::uint16_t result, first, second, third;
    };

    double apply(const Step& step) const;

    std::vector<double> slots_;  // The symbols first, then constants and the results of steps.
    std::vector<Step> steps_;
    std::uint16_t result_ = 0;
};

}  // namespace rcp
