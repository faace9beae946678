#pragma once

#include <optional>

#include "rcp/base/Expression.h"

namespace rcp {

/// A user's expression for an RCP router's next rate. See `rateLaw` in ned/RcpQueue.ned.
class RateLaw {
public:
    /// In bit/s, bits and seconds.
    struct Inputs {
        double rate;      ///< R
        double target;    ///< C
        double input;     ///< y
        double queue;     ///< q
        double interval;  ///< T
        double rtt;       ///< d
        double alpha;
        double beta;

        bool operator==(const Inputs& other) const {
            return rate == other.rate && target == other.target && input == other.input && queue == other.queue &&
                   interval == other.interval && rtt == other.rtt && alpha == other.alpha && beta == other.beta;
        }
    };

    /// Throws ExpressionError.
    explicit RateLaw(const std::string& text);
    /// Nothing for a queue that keeps the thesis's law. Throws InputError.
    static std::optional<RateLaw> of(const Parameters& queue);

    /// Without the router's bounds, and so perhaps infinite. Throws InputError if it is not a number.
    Rate next(const Inputs& given) {
        // In a large network most updates are of idle links, whose inputs stay the same.
        if (!(given == last_)) {
            evaluate(given);
        }
        return Rate::bitsPerSecond(lastRate_);
    }

private:
    [[gnu::noinline]] void evaluate(const Inputs& given);

    Expression expression_;
    Inputs last_{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    double lastRate_ = 0;
};

}  // namespace rcp
