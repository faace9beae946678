#include "rcp/router/RateLaw.h"

#include <sstream>

namespace rcp {
namespace {

[[noreturn]] void refuse(const RateLaw::Inputs& given) {
    std::ostringstream text;
    text << "rateLaw gave no number for R = " << given.rate << ", C = " << given.target << ", y = " << given.input
         << ", q = " << given.queue << ", T = " << given.interval << ", d = " << given.rtt
         << ", alpha = " << given.alpha << ", beta = " << given.beta
         << ". Look for 0 / 0, or for a root, a logarithm or a power of a negative number.";
    throw InputError(text.str());
}

}  // namespace

RateLaw::RateLaw(const std::string& text) : expression_(text, {"R", "C", "y", "q", "T", "d", "alpha", "beta"}) {}

std::optional<RateLaw> RateLaw::of(const Parameters& queue) {
    const std::string& text = queue.text("rateLaw");
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        return std::nullopt;
    }
    if (queue.flag("integerArithmetic") || queue.text("knownCapacity") == "none") {
        throw InputError(
            R"(rateLaw cannot go with integerArithmetic or knownCapacity = "none", which have their own laws)");
    }
    try {
        return RateLaw(text);
    } catch (const ExpressionError& error) {
        throw ExpressionError("rateLaw, ", error);
    }
}

void RateLaw::evaluate(const Inputs& given) {
    const double rate = expression_.evaluate(
        {given.rate, given.target, given.input, given.queue, given.interval, given.rtt, given.alpha, given.beta});
    if (std::isnan(rate)) {
        refuse(given);
    }
    last_ = given;
    lastRate_ = rate;
}

}  // namespace rcp
