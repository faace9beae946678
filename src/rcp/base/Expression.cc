#include "rcp/base/Expression.h"

namespace rcp {
namespace {

double unlessUnordered(double a, double b, double result) {
    return std::isunordered(a, b) ? NAN : result;
}

double truth(double a, double b, bool holds) {
    return unlessUnordered(a, b, holds ? 1 : 0);
}

}  // namespace

double Expression::evaluate(std::initializer_list<double> values) {
    std::copy(values.begin(), values.end(), slots_.begin());
    for (const Step& step : steps_) {
        slots_[step.result] = apply(step);
    }
    return slots_[result_];
}

inline double Expression::apply(const Step& step) const {
    const double a = slots_[step.first];
    const double b = slots_[step.second];
    switch (step.operation) {
        case Operation::Add:
            return a + b;
        case Operation::Subtract:
            return a - b;
        case Operation::Multiply:
            return a * b;
        case Operation::Divide:
            return a / b;
        case Operation::Negate:
            return -a;
        case Operation::Less:
            return truth(a, b, a < b);
        case Operation::AtMost:
            return truth(a, b, a <= b);
        case Operation::Greater:
            return truth(a, b, a > b);
        case Operation::AtLeast:
            return truth(a, b, a >= b);
        case Operation::Equal:
            return truth(a, b, a == b);
        case Operation::Unequal:
            return truth(a, b, a != b);
        case Operation::Choose:
            return unlessUnordered(a, a, a != 0 ? b : slots_[step.third]);
        case Operation::Min:
            return unlessUnordered(a, b, std::min(a, b));
        case Operation::Max:
            return unlessUnordered(a, b, std::max(a, b));
        case Operation::Abs:
            return std::abs(a);
        case Operation::Exp:
            return std::exp(a);
        case Operation::Log:
            return std::log(a);
        case Operation::Pow:
            return unlessUnordered(a, b, std::pow(a, b));
        case Operation::Sqrt:
            return std::sqrt(a);
    }
    return NAN;
}

}  // namespace rcp
