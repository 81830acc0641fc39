#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/io/decimal.hpp>

#include "minizinc/reading.hpp"

namespace bezzel::test {
namespace {

/// Thousandths as MiniZinc prints them: in 16 digits, after a rounding error or two.
std::string printed(Value thousandths) {
    const std::string text = fmt::format("{:.16g}", static_cast<double>(thousandths) * 0.1 * 0.01);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string exactly(Value millionths) {
    const std::string text = io::Decimal{millionths, 6}.text();
    return text.find('.') == std::string::npos ? text + ".0" : text;
}

/// `s` is a sum of prices and `t` one more function of it. The expected values are in millionths.
TEST(Decimals, AgreeWithWholeNumberArithmetic) {
    std::size_t solutions = 0;
    for (int seed = 0; seed < 400; ++seed) {
        Random random(seed);
        const auto price = [&] {
            return random.between(-30, 30) * std::array{1, 10, 50, 100}.at(random.below(4));
        };
        const Value p = price();
        const Value q = price();
        const Value c = price();
        const Value most = p * random.between(1, 3) + q * random.between(0, 2) + c;
        const Value limit = p * random.between(1, 3) + c + random.between(-1, 1);
        const int function = seed % 7;
        const int test = random.below(6);
        const std::array definitions{std::string("float_abs(s, t)"),
                                     std::string("float_max(s, y, t)"),
                                     std::string("float_times(s, s, t)"),
                                     "float_plus(s, " + printed(q) + ", t)",
                                     "array_float_minimum(t, [x, s, " + printed(c) + "])",
                                     "array_var_float_element(a, [s, y, " + printed(q) + "], t)",
                                     std::string("float_lin_eq([1.0, -0.8], [s, t], -0.0)")};
        const std::array tests{"float_le_reif(t, {}, r)",
                               "float_lt_reif({}, t, r)",
                               "float_lt_reif(t, {}, r)",
                               "float_eq_reif(t, {}, r)",
                               "float_lin_lt_reif([1.0], [t], {}, r)",
                               "float_lin_ne_reif([1.0], [t], {}, r)"};
        const std::string text = fmt::format(
            "var 1..3: a :: output_var; var -1..2: b :: output_var; var float: t :: output_var;"
            "var bool: r :: output_var; var -100.0..{}: s; var float: x; var float: y;"
            "constraint {}; constraint {}; constraint float_lin_eq([{}, {}, -1.0], [x, y, s], {});"
            "constraint int2float(a, x); constraint int2float(b, y); solve satisfy;",
            printed(most), fmt::format(fmt::runtime(tests.at(test)), printed(limit)),
            definitions.at(function), printed(p), printed(q), printed(-c));

        std::vector<std::string> expected;
        for (Value i = 0; i < 12; ++i) {
            const Value a = 1 + i / 4;
            const Value b = i % 4 - 1;
            const Value s = p * a + q * b + c;
            if (s > most) continue;
            const Value t = std::array{1000 * std::abs(s),
                                       1000 * std::max(s, 1000 * b),
                                       s * s,
                                       1000 * (s + q),
                                       1000 * std::min({1000 * a, s, c}),
                                       1000 * std::array{s, 1000 * b, q}.at(a - 1),
                                       1250 * s}
                                .at(function);
            const Value l = 1000 * limit;
            const bool holds = std::array{t <= l, l < t, t < l, t == l, t < l, t != l}.at(test);
            expected.push_back(
                fmt::format("a = {};\nb = {};\nt = {};\nr = {};\n", a, b, exactly(t), holds));
        }
        std::ranges::sort(expected);
        ASSERT_EQ(solutions_of(text), expected) << text;
        solutions += expected.size();
    }
    EXPECT_GT(solutions, 1000U);
}

TEST(Decimals, ALimitNeedNotBeDecimal) {
    EXPECT_EQ(
        solutions_of(
            "var 0..9: a; var 0.6666666666666666..9.0: x :: output_var; constraint int2float(a, x);"
            "constraint float_le(x, 1.333333333333333); solve satisfy;"),
        std::vector<std::string>{"x = 1.0;\n"});
}

TEST(Decimals, ConstantsInOutputsArePrinted) {
    EXPECT_EQ(solutions_of("var 3..3: a; var float: x; var float: c :: output_var = 0.25;"
                           "array [1..2] of var float: v :: output_array([1..2]) = [x, -1.5];"
                           "constraint int2float(a, x); solve satisfy;"),
              std::vector<std::string>{"c = 0.25;\nv = array1d(1..2, [3.0, -1.5]);\n"});
}

TEST(Decimals, OtherFloatsAreRefusedByTheUsersName) {
    const std::string start =
        "var 1..9: a; var float: X_INTRODUCED_1_; var float: X_INTRODUCED_2_ :: is_defined_var;\n";
    const std::string sum = "constraint int2float(a, X_INTRODUCED_2_);\n";
    for (const auto& [rest, message] : std::vector<std::pair<std::string, std::string>>{
             {"var float: total :: is_defined_var;\narray [1..1] of var float: litres = "
              "[X_INTRODUCED_1_];" +
                  sum + "constraint float_plus(X_INTRODUCED_1_, X_INTRODUCED_2_, total);",
              "m.fzn:3: 'litres' is a float variable"},
             {sum + "constraint float_sqrt(X_INTRODUCED_2_, X_INTRODUCED_1_);",
              "m.fzn:3: 'float_sqrt': it is not supported"},
             {"var float: third = X_INTRODUCED_1_;" + sum +
                  "constraint float_lin_eq([3.0, -1.0], [third, X_INTRODUCED_2_], 0.0);",
              "'third' is a float variable"},
             {sum + "constraint float_lin_eq([0.3333333333333333, -1.0], [X_INTRODUCED_2_, "
                    "X_INTRODUCED_1_], 0.0);",
              "0.3333333333333333 is no short decimal"},
         }) {
        try {
            read(start + rest + "solve satisfy;");
            ADD_FAILURE() << rest;
        } catch (const Error& error) {
            EXPECT_NE(std::string(error.what()).find(message), std::string::npos) << error.what();
        }
    }
}

}  // namespace
}  // namespace bezzel::test
