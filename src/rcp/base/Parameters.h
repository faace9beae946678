#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <variant>

#include "rcp/base/Units.h"

namespace rcp {

/// A mistake in what the user asked for, as opposed to a fault of the model.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws an InputError, without weighing on the code around it.
[[noreturn, gnu::cold, gnu::noinline]] inline void refuse(const char* cause) {
    throw InputError(cause);
}

/// The values of one NED module's parameters, in seconds, bit/s and bytes.
/// There are no defaults here: NED states them, once.
class Parameters {
public:
    using Value = std::variant<double, std::string>;

    Parameters() = default;
    Parameters(std::initializer_list<std::pair<const std::string, Value>> values) : values_(values) {}

    void set(const std::string& name, Value value) { values_[name] = std::move(value); }
    bool has(const std::string& name) const { return values_.count(name) != 0; }

    double number(const std::string& name) const { return get<double>(name); }
    const std::string& text(const std::string& name) const { return get<std::string>(name); }
    std::int64_t integer(const std::string& name) const { return std::llrint(number(name)); }
    bool flag(const std::string& name) const { return number(name) != 0; }
    /// For a flag that not every type has.
    bool hasFlag(const std::string& name) const { return has(name) && flag(name); }
    Time time(const std::string& name) const { return fromSeconds(number(name)); }
    Rate rate(const std::string& name) const { return Rate::bitsPerSecond(number(name)); }
    /// For parameters where a negative time stands for "never".
    Time timeOrNever(const std::string& name) const { return number(name) < 0 ? never : time(name); }

private:
    template <typename T>
    const T& get(const std::string& name) const {
        const auto found = values_.find(name);
        if (found == values_.end() || !std::holds_alternative<T>(found->second)) {
            throw InputError("the parameter '" + name + "' is missing or has the wrong type");
        }
        return std::get<T>(found->second);
    }

    std::map<std::string, Value> values_;
};

}  // namespace rcp
