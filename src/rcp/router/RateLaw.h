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
    };

    /// Throws ExpressionError.
    explicit RateLaw(const std::string& text);
    /// Nothing for a queue that keeps the thesis's law. Throws InputError.
    static std::optional<RateLaw> of(const Parameters& queue);

    /// Without the router's bounds, and so perhaps infinite. Throws InputError if it is not a number.
    Rate next(const Inputs& given);

private:
    Expression expression_;
};

}  // namespace rcp
