#include "Support.h"
#include "rcp/router/LawAnalysis.h"
#include "rcp/router/RcpRouter.h"

namespace test {
namespace {

using namespace rcp;

constexpr const char* thesis = "R * (1 + T/d * (alpha * (C - y) - beta * q/d) / C)";

double valueOf(const std::string& text) {
    return Expression(text, {"x", "y"}).evaluate({2, 3});
}

std::string mistakeIn(const std::string& text) {
    return complaint([&] { valueOf(text); });
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(Expression, ReckonsAsC) {
    const std::pair<const char*, double> table[] = {{"1 + x * y", 7},
                                                    {"(1 + x) * y", 9},
                                                    {"12 / x / y", 2},
                                                    {"12 - x - y", 7},
                                                    {"1/2", 0.5},
                                                    {"-x - -y", 1},
                                                    {"+x", 2},
                                                    {".5 + 2. + 1e2 + 25E-2", 102.75},
                                                    {"\tx\n*\r y ", 6},
                                                    {"x < y", 1},
                                                    {"x <= 2", 1},
                                                    {"x > 2", 0},
                                                    {"x >= y", 0},
                                                    {"x + 1 == y", 1},
                                                    {"x != 2", 0},
                                                    {"x && y", 1},
                                                    {"0 || y", 1},
                                                    {"1 || 0 && 0", 1},
                                                    {"!x + 1", 1},
                                                    {"x > y ? 1 : x == y ? 2 : 3", 3},
                                                    {"x ? y ? 4 : 5 : 6", 4},
                                                    {"1 + (0 ? x : y)", 4},
                                                    {"min(x, y)", 2},
                                                    {"max(x, 7, y)", 7},
                                                    {"min(5, 4, y, x)", 2},
                                                    {"abs(x - y)", 1},
                                                    {"log(exp(y))", 3},
                                                    {"pow(x, y)", 8},
                                                    {"sqrt(8 * x)", 4},
                                                    {"1 / 0", INFINITY}};
    for (const auto& [text, value] : table) {
        EXPECT_DOUBLE_EQ(valueOf(text), value) << text;
    }
}

TEST(Expression, LosesANaNOnlyInABranchNotTaken) {
    for (const char* text : {"min(0/0, 1)", "min(1, 0/0)", "max(1, 0/0)", "0/0 > 1 ? 1 : 2", "log(-1) ? 1 : 2",
                             "pow(0/0, 0)", "!(0/0)", "1 && sqrt(-1)"}) {
        EXPECT_TRUE(std::isnan(valueOf(text))) << text;
    }
    EXPECT_EQ(valueOf("x ? 1 : 0/0"), 1);
    EXPECT_EQ(valueOf("0 && 0/0"), 0);
    EXPECT_EQ(valueOf("x || 0/0"), 1);
}

TEST(Expression, SaysWhereAndWhatAMistakeIs) {
    const std::pair<const char*, const char*> table[] = {
        {"x + Y", "at character 5: there is no symbol 'Y'. Did you mean 'y'?"},
        {"x + z", "at character 5: there is no symbol 'z'. Those that exist: x, y."},
        {"ln(x)", "at character 1: there is no function 'ln'. Those that exist: min,"},
        {"1 + MAX(x, y)", "at character 5: there is no function 'MAX'. Did you mean 'max'?"},
        {"x * (1 + y", "at character 5: this '(' is never closed"},
        {"x)", "at character 2: this ')' closes nothing"},
        {"x +", "at character 4: a number, a name or '('"},
        {"", "at character 1: a number, a name or '('"},
        {"x (1 + y)", "at character 3: an operator such as '*' is missing"},
        {"10ms", "at character 3: a number takes no unit"},
        {"x^2", "at character 2: write a power as pow"},
        {"x ** 2", "at character 3: write a power as pow"},
        {"x = y", "at character 3: nothing is assigned"},
        {"0,5 * x", "at character 2: a comma"},
        {"1.2.3", "at character 1: this is no number"},
        {"1e999", "at character 1: this is no number"},
        {"1 < x < y", "at character 7: comparisons cannot be chained"},
        {"x ? y", "at character 6: the ':'"},
        {"1 + min(x)", "at character 5: min takes two arguments or more"},
        {"abs(x, y)", "at character 1: abs takes one argument"},
        {"sqrt x", "at character 6: the '(' after sqrt"},
        {"x − y", "at character 3: this character is not plain ASCII"}};
    for (const auto& [text, start] : table) {
        EXPECT_EQ(mistakeIn(text).substr(0, std::string(start).size()), start);
    }
}

TEST(Expression, HasLimits) {
    EXPECT_EQ(valueOf(repeated("(", 50) + "x" + repeated(")", 50)), 2);
    EXPECT_EQ(valueOf(repeated("1+", 999) + "10"), 1009);
    EXPECT_EQ(valueOf(repeated("x||", 666) + "x"), 1) << "the most steps for its length";
    for (const char* opening : {"(", "-", "!", "abs(", "x?x:", "x?"}) {
        EXPECT_NE(mistakeIn(repeated(opening, 51) + "x").find("nested at most 50 deep"), std::string::npos) << opening;
    }
    EXPECT_EQ(mistakeIn(repeated("(", 1'000'000)), "at character 2001: it may have at most 2000 characters");
}

TEST(Expression, TakesOrRefusesAnyText) {
    const std::vector<std::string> pieces{"x",
                                          "y",
                                          "1",
                                          "0",
                                          ".",
                                          "e",
                                          "9e9",
                                          "(",
                                          "(",
                                          ")",
                                          ")",
                                          "+",
                                          "-",
                                          "*",
                                          "/",
                                          "<",
                                          "=",
                                          "!",
                                          "&&",
                                          "||",
                                          "?",
                                          ":",
                                          ",",
                                          " ",
                                          "min(",
                                          "pow(",
                                          "log(",
                                          "\xff",
                                          std::string(1, '\0')};
    Random random = anyStream();
    int taken = 0;
    for (int attempt = 0; attempt < 50'000; ++attempt) {
        std::string text;
        while (random.uniform() < 0.85) {
            text += pieces[static_cast<std::size_t>(random.uniform() * static_cast<double>(pieces.size()))];
        }
        try {
            valueOf(text);
            EXPECT_EQ(text.find_first_of(std::string("\xff\0", 2)), std::string::npos);
            EXPECT_EQ(std::count(text.begin(), text.end(), '('), std::count(text.begin(), text.end(), ')')) << text;
            ++taken;
        } catch (const ExpressionError& error) {
            EXPECT_LE(error.offset, text.size()) << text;
        }
    }
    EXPECT_GT(taken, 1000);
}

struct Term {
    std::string text;
    double value;
    int binding;  // 0 for a sum, 1 for a product, and 2 for the rest.
};

/// With no more parentheses than it needs.
Term randomTerm(Random& random, int depth) {
    const int kind = depth == 0 ? 0 : static_cast<int>(6 * random.uniform());
    if (kind == 0) {
        const int number = 1 + static_cast<int>(9 * random.uniform());
        return {number == 2 ? "x" : std::to_string(number), static_cast<double>(number), 2};
    }
    const Term a = randomTerm(random, depth - 1);
    const Term b = randomTerm(random, depth - 1);
    const auto bound = [](const Term& term, int least) {
        return term.binding < least ? "(" + term.text + ")" : term.text;
    };
    const Term made[] = {{a.text + "+" + bound(b, 1), a.value + b.value, 0},
                         {a.text + "-" + bound(b, 1), a.value - b.value, 0},
                         {bound(a, 1) + "*" + bound(b, 2), a.value * b.value, 1},
                         {"-" + bound(a, 2), -a.value, 2},
                         {"(" + a.text + "<" + b.text + "?" + b.text + ":7)", a.value < b.value ? b.value : 7, 2}};
    return made[kind - 1];
}

TEST(Expression, GivesTheValueOfTheTreeThatItWasWrittenFrom) {
    Random random = anyStream();
    for (int attempt = 0; attempt < 3000; ++attempt) {
        const Term term = randomTerm(random, 4);
        ASSERT_EQ(valueOf(term.text), term.value) << term.text;
    }
}

/// After an interval of 10 ms with 50 Mbit/s and a queue of 1,000 B, from 10 Mbit/s.
double rateBy(const std::string& law) {
    RcpRouter router(with(rcpQueue(), {{"rateLaw", law}, {"eta", 0.9}, {"initialRateShare", 0.1}}));
    const Time tick = router.start(0s, {mbps(100)});
    arrive(router, 0s, rcpPacket(62'500));
    router.tick(tick, {mbps(100), {1000}});
    return router.rate().bps();
}

TEST(RateLaw, HasItsSymbolsInTheirUnitsAndTheRoutersBounds) {
    const std::pair<const char*, double> table[] = {
        {"R", 10e6},          {"C / 2", 45e6},     {"y", 50e6},     {"q", 8000}, {"1e6 * T", 1e4}, {"1e6 * d", 2e5},
        {"1e6 * alpha", 4e5}, {"1e6 * beta", 5e5}, {"1 / 0", 90e6}, {"-R", 600}, {"log(0)", 600}};
    for (const auto& [law, rate] : table) {
        EXPECT_DOUBLE_EQ(rateBy(law), rate) << law;
    }
    EXPECT_DOUBLE_EQ(rateBy(thesis), rateBy(" "));
}

TEST(RateLaw, StopsWithTheInputsThatGaveNoNumber) {
    const std::string said = complaint([] { rateBy("sqrt(y - C)"); });
    EXPECT_EQ(said.substr(0, said.find(". ")),
              "rateLaw gave no number for R = 1e+07, C = 9e+07, y = 5e+07, q = 8000, T = 0.01, d = 0.2, alpha = 0.4, "
              "beta = 0.5");
}

TEST(RateLaw, FollowsAChangeOfAnyOneInput) {
    using Inputs = RateLaw::Inputs;
    RateLaw law("R + C + y + q + T + d + alpha + beta");
    Inputs given{};
    double sum = 0;
    for (const auto input : {&Inputs::rate, &Inputs::target, &Inputs::input, &Inputs::queue, &Inputs::interval,
                             &Inputs::rtt, &Inputs::alpha, &Inputs::beta}) {
        EXPECT_EQ(law.next(given).bps(), sum);
        given.*input = 1;
        EXPECT_EQ(law.next(given).bps(), ++sum);
    }
}

TEST(RateLaw, AFaultyChangeLeavesTheOldLaw) {
    RcpRouter router(with(rcpQueue(), {{"rateLaw", "C / 4"}}));
    EXPECT_THROW(router.reconfigure(with(rcpQueue(), {{"rateLaw", "C /"}})), ExpressionError);
    router.tick(router.start(0s, {mbps(100)}), {mbps(100)});
    EXPECT_EQ(router.rate().bps(), 25e6);
}

std::vector<Rest> restsOf(const std::string& law, double flows = 10, double eta = 1) {
    return findRests(RateLaw(law), {100e6, flows, 0.1, 0.01, 15, eta, 0.4, 0.5});
}

TEST(LawAnalysis, FindsEachRest) {
    const std::vector<Rest> three = restsOf("R - (R - 2e6) * (R - 4e6) * (R - 6e6) / 1e15");
    ASSERT_EQ(three.size(), 3U);
    for (std::size_t rest = 0; rest < 3; ++rest) {
        EXPECT_NEAR(three[rest].first.rate, 2e6 * static_cast<double>(rest + 1), 1);
        // The slope of the law there, in each of ten updates.
        EXPECT_NEAR(three[rest].growth, 10 * std::log(rest == 1 ? 1.004 : 0.992), 1e-5);
    }
    EXPECT_TRUE(restsOf("C / 9").empty());
    EXPECT_NEAR(restsOf(thesis, 10, 0.8).at(0).first.rate, 8e6, 1e-3);
    EXPECT_NEAR(restsOf(thesis, 1).at(0).first.rate, 100e6, 1e-3);
    EXPECT_NEAR(restsOf(thesis, 1, 0.5).at(0).first.rate, 50e6, 1e-3);
    EXPECT_NEAR(restsOf("C / 5 / (1 + q / 1e6)").at(0).first.queue, 1e6, 1e-3);
}

}  // namespace
}  // namespace test
