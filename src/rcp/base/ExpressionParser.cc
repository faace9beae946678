// Turns the text of an Expression into its steps, by recursive descent.

#include <array>
#include <optional>
#include <sstream>
#include <string_view>

#include "rcp/base/Expression.h"

namespace rcp {
namespace {

// Not those of <cctype>, which follow the locale.
bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

char lowered(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

bool isLetter(char character) {
    return (lowered(character) >= 'a' && lowered(character) <= 'z') || character == '_';
}

/// What to say of a name that is none of those known.
std::string hintFor(const std::string& name, const std::vector<std::string>& known) {
    std::string all;
    for (const std::string& other : known) {
        const auto isAlike = [](char a, char b) { return lowered(a) == lowered(b); };
        if (std::equal(name.begin(), name.end(), other.begin(), other.end(), isAlike)) {
            return "Did you mean '" + other + "'?";
        }
        all += (all.empty() ? "" : ", ") + other;
    }
    return "Those that exist: " + all + ".";
}

}  // namespace

class ExpressionParser {
public:
    ExpressionParser(const std::string& text, const std::vector<std::string>& symbols, Expression& built)
        : text_(text), symbols_(symbols), built_(built) {}

    void parse() {
        if (text_.size() > Expression::longest) {
            refuse(Expression::longest, "it may have at most " + std::to_string(Expression::longest) + " characters");
        }
        built_.slots_.resize(symbols_.size());
        built_.result_ = choice();
        if (skipBlanks() < text_.size()) {
            refuseAfterOperand(next() == ')' ? "this ')' closes nothing" : "an operator is wanted here");
        }
    }

private:
    using Operation = Expression::Operation;
    using Slot = std::uint16_t;

    struct Named {
        std::string_view name;
        Operation operation;
    };

    static constexpr std::array<Named, 7> functions{{{"min", Operation::Min},
                                                     {"max", Operation::Max},
                                                     {"abs", Operation::Abs},
                                                     {"exp", Operation::Exp},
                                                     {"log", Operation::Log},
                                                     {"pow", Operation::Pow},
                                                     {"sqrt", Operation::Sqrt}}};

    Slot choice() {
        const Slot condition = either();
        if (!take("?")) {
            return condition;
        }
        const Slot ifSo = nested(&ExpressionParser::choice);
        if (!take(":")) {
            refuseAfterOperand("the ':' that goes with '?' is wanted here");
        }
        return step(Operation::Choose, condition, ifSo, nested(&ExpressionParser::choice));
    }

    Slot either() {
        Slot left = both();
        while (take("||")) {
            const Slot right = truthOf(both());
            left = step(Operation::Choose, left, constant(1), right);
        }
        return left;
    }

    Slot both() {
        Slot left = comparison();
        while (take("&&")) {
            const Slot right = truthOf(comparison());
            left = step(Operation::Choose, left, right, constant(0));
        }
        return left;
    }

    Slot comparison() {
        const Slot left = sum();
        const std::optional<Operation> operation = takeComparison();
        if (!operation) {
            return left;
        }
        const Slot right = sum();
        if (const std::size_t at = skipBlanks(); takeComparison()) {
            refuse(at, "comparisons cannot be chained; join them with &&");
        }
        return step(*operation, left, right);
    }

    std::optional<Operation> takeComparison() {
        return takeAny({{"<=", Operation::AtMost},
                        {">=", Operation::AtLeast},
                        {"==", Operation::Equal},
                        {"!=", Operation::Unequal},
                        {"<", Operation::Less},
                        {">", Operation::Greater}});
    }

    Slot sum() {
        Slot left = product();
        while (const auto operation = takeAny({{"+", Operation::Add}, {"-", Operation::Subtract}})) {
            left = step(*operation, left, product());
        }
        return left;
    }

    Slot product() {
        Slot left = factor();
        for (;;) {
            if (const std::size_t at = skipBlanks(); take("**") || take("^")) {
                refuse(at, "write a power as pow(x, y)");
            }
            const auto operation = takeAny({{"*", Operation::Multiply}, {"/", Operation::Divide}});
            if (!operation) {
                return left;
            }
            left = step(*operation, left, factor());
        }
    }

    Slot factor() {
        const std::size_t at = skipBlanks();
        if (take("-")) {
            return step(Operation::Negate, nested(&ExpressionParser::factor));
        }
        if (take("+")) {
            return nested(&ExpressionParser::factor);
        }
        if (take("!")) {
            const Slot operand = nested(&ExpressionParser::factor);
            return step(Operation::Equal, operand, constant(0));
        }
        if (take("(")) {
            const Slot inside = nested(&ExpressionParser::choice);
            close(at);
            return inside;
        }
        if (isDigit(next()) || next() == '.') {
            return number();
        }
        if (!isLetter(next())) {
            refuseHere("a number, a name or '(' is wanted here");
        }
        return symbolOrCall();
    }

    Slot number() {
        const std::size_t at = position_;
        skipWhile([](char character) { return isDigit(character) || character == '.'; });
        const std::size_t sign = next(1) == '+' || next(1) == '-' ? 1 : 0;
        if (lowered(next()) == 'e' && isDigit(next(1 + sign))) {
            position_ += 1 + sign;
            skipWhile(isDigit);
        }
        std::istringstream digits(text_.substr(at, position_ - at));
        digits.imbue(std::locale::classic());
        double value = 0;
        if (!(digits >> value) || !digits.eof()) {
            refuse(at, "this is no number, or too large a one");
        }
        if (isLetter(next())) {
            refuse(position_, "a number takes no unit, and a product needs a '*'");
        }
        return constant(value);
    }

    Slot symbolOrCall() {
        const std::size_t at = position_;
        skipWhile([](char character) { return isLetter(character) || isDigit(character); });
        const std::string name = text_.substr(at, position_ - at);
        if (const auto found = std::find(symbols_.begin(), symbols_.end(), name); found != symbols_.end()) {
            return static_cast<Slot>(found - symbols_.begin());
        }
        std::vector<std::string> known;
        for (const Named& function : functions) {
            if (function.name == name) {
                return call(function, at);
            }
            known.emplace_back(function.name);
        }
        const bool isCall = take("(");
        refuse(at, std::string("there is no ") + (isCall ? "function '" : "symbol '") + name + "'. " +
                       hintFor(name, isCall ? known : symbols_));
    }

    Slot call(const Named& function, std::size_t at) {
        const std::string name(function.name);
        const std::size_t opening = skipBlanks();
        if (!take("(")) {
            refuseHere("the '(' after " + name + " is wanted here");
        }
        std::vector<Slot> arguments;
        do {
            arguments.push_back(nested(&ExpressionParser::choice));
        } while (take(","));
        close(opening);
        const bool takesMany = function.operation == Operation::Min || function.operation == Operation::Max;
        const std::size_t wanted = takesMany || function.operation == Operation::Pow ? 2 : 1;
        if (takesMany ? arguments.size() < wanted : arguments.size() != wanted) {
            refuse(at, name + (wanted == 1 ? " takes one argument" : " takes two arguments") +
                           (takesMany ? " or more" : ""));
        }
        Slot result = step(function.operation, arguments[0], arguments[wanted - 1]);
        for (std::size_t more = wanted; more < arguments.size(); ++more) {
            result = step(function.operation, result, arguments[more]);
        }
        return result;
    }

    void close(std::size_t opening) {
        if (take(")")) {
            return;
        }
        if (position_ == text_.size()) {
            refuse(opening, "this '(' is never closed");
        }
        refuseAfterOperand("an operator or ')' is wanted here");
    }

    Slot nested(Slot (ExpressionParser::*part)()) {
        if (++depth_ > Expression::deepest) {
            refuse(position_ - 1, "it may be nested at most " + std::to_string(Expression::deepest) + " deep");
        }
        const Slot result = (this->*part)();
        --depth_;
        return result;
    }

    Slot truthOf(Slot value) { return step(Operation::Unequal, value, constant(0)); }

    Slot constant(double value) {
        built_.slots_.push_back(value);
        return static_cast<Slot>(built_.slots_.size() - 1);
    }

    Slot step(Operation operation, Slot first, Slot second = 0, Slot third = 0) {
        built_.steps_.push_back({operation, constant(0), first, second, third});
        return built_.steps_.back().result;
    }

    char next(std::size_t ahead = 0) const {
        return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
    }

    void skipWhile(bool (*fits)(char)) {
        while (fits(next())) {
            ++position_;
        }
    }

    std::size_t skipBlanks() {
        return position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size());
    }

    bool take(std::string_view mark) {
        const bool isNext = text_.compare(skipBlanks(), mark.size(), mark) == 0;
        position_ += isNext ? mark.size() : 0;
        return isNext;
    }

    std::optional<Operation> takeAny(std::initializer_list<Named> operators) {
        for (const Named& each : operators) {
            if (take(each.name)) {
                return each.operation;
            }
        }
        return std::nullopt;
    }

    [[noreturn]] void refuseAfterOperand(const std::string& otherwise) const {
        if (next() == '=') {
            refuse(position_, "nothing is assigned: write only the right side, or compare with ==");
        }
        if (next() == ',') {
            refuse(position_, "a comma only parts a function's arguments; a decimal has a point");
        }
        const bool startsOperand = isLetter(next()) || isDigit(next()) || next() == '(';
        refuseHere(startsOperand ? "an operator such as '*' is missing here" : otherwise);
    }

    [[noreturn]] void refuseHere(const std::string& otherwise) const {
        const bool isAscii = static_cast<unsigned char>(next()) < 0x80;
        refuse(position_, isAscii ? otherwise : "this character is not plain ASCII; type signs and names anew");
    }

    [[noreturn]] static void refuse(std::size_t at, const std::string& cause) { throw ExpressionError(at, cause); }

    const std::string& text_;
    const std::vector<std::string>& symbols_;
    Expression& built_;
    std::size_t position_ = 0;
    int depth_ = 0;
};

Expression::Expression(const std::string& text, const std::vector<std::string>& symbols) {
    ExpressionParser(text, symbols, *this).parse();
}

}  // namespace rcp
