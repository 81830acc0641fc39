#include <gtest/gtest.h>

#include "reading.hpp"
#include "support/errors.hpp"

namespace bezzel::test {
namespace {

using Texts = std::vector<std::string>;

std::string refusal(const std::string& text) {
    return error_of([&] { return read(text); });
}

TEST(FlatZincParser, ReadsEveryKindOfItem) {
    EXPECT_EQ(solutions_of(R"(% a comment; with a semicolon
        predicate mine(array [int] of var int: xs, % here too;
                       set of int: s);
        int: n = 0x10; bool: yes = true; float: unused = -1.5e3; set of int: s = {1, 0o10, 17};
        array [1..2] of set of int: sets = [1..2, {}];
        array [1..2] of int: signs = [1, -1,];
        var 0..20: x :: output_var :: mzn_path("a \"quoted\" ; path");
        var {8, 9, 17}: _y :: output_var;
        var bool: b :: output_var = yes;
        array [1..2] of var int: both :: output_array([0..0, 3..4]) = [x, 7];
        constraint set_in(_y, s) :: "a name" :: priority(-2);
        constraint int_lin_eq(signs, [n, _y], x) :: domain;
        constraint set_in(x, 0..infinity);
        solve :: restart_geometric(1.5, 100)
              :: seq_search([int_search(both, first_fail, indomain_min, complete)]) satisfy;)"),
              Texts{"x = 8;\n_y = 8;\nb = true;\nboth = array2d(0..0, 3..4, [8, 7]);\n"});
}

TEST(FlatZincParser, ReadsTheOlderArrayForms) {
    EXPECT_EQ(solutions_of("array [1..2] of var 1..2: xs :: output_array([1..2]);\r\n"
                           "constraint int_lt(xs[1], xs[2]);\r\nsolve satisfy"),
              Texts{"xs = array1d(1..2, [1, 2]);\n"});
}

TEST(FlatZincParser, ADeclaredTypeRestrictsWhatItNames) {
    EXPECT_EQ(solutions_of("var 1..9: x; var 3..9: y :: output_var = x;"
                           "array [1..1] of var {1, 4}: a = [x]; solve satisfy;"),
              Texts{"y = 4;\n"});
    EXPECT_EQ(solutions_of("var 1..2: x :: output_var = 3; solve satisfy;"), Texts{});
    EXPECT_EQ(solutions_of("var 2..1: x; solve satisfy;"), Texts{});
}

TEST(FlatZincParser, TellsIntroducedNamesApart) {
    EXPECT_EQ(solutions_of("var 1..1: X_INTRODUCED_1_ :: output_var;"
                           "var 2..2: X_INTRODUCED_01_ :: output_var;"
                           "var 3..3: X_INTRODUCED_99999999999_; var 4..4: X_INTRODUCED_;"
                           "solve satisfy;"),
              Texts{"X_INTRODUCED_1_ = 1;\nX_INTRODUCED_01_ = 2;\n"});
}

TEST(FlatZincParser, NamesTheLineOfAMistake) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"constraint int_le(x 2);", "syntax error: expected ',' or ')', but found '2);'"},
        {"var 1..: y;", "syntax error: expected a number"},
        {"var int y;", "syntax error: expected ':'"},
        {"var int: y :: a(\"open);", "expected the end of the string"},
        {"include \"a.mzn\";", "expected a declaration, a constraint or the solve item"},
        {"constraint int_le(x, y);", "'y' has not been declared"},
        {"var bool: x;", "'x' is declared twice"},
        {"constraint magic(x);", "'magic': unknown constraint"},
        {"constraint int_le(x);", "'int_le': expected 2 arguments, but found 1"},
        {"constraint int_le([x], 2);", "expected a variable or an integer, but found an array"},
        {"constraint bool_clause([x], []);", "expected a Boolean"},
        {"constraint int_lin_le([1], [x, x], 2);", "expected an array of 2 elements"},
        {"constraint int_le(x, 99999999999999999999);", "2^60"},
        {"constraint bezzel_table([x, x], [1, 2, 3]);", "3 values do not make rows of 2"},
        {"constraint bezzel_regular([x], 1..1, [2], 1, {1});", "there is no state 2"},
        {"array [1..2] of int: a = [1];", "declared with 2 elements, but has 1"},
        {"array [1..1] of var int: a :: output_array([1..2]) = [x];", "do not fit 'a'"},
        {"array [1..1] of int: a = [1]; int: b = a[2];", "the index 2 lies outside 1..1"},
        {"array [1..9999999999] of var int: a;", "may hold 2000000 variables"},
        {"var float: f;", "'f' is a float variable"},
        {"var 0.0..1.0: f;", "'f' is a float variable"},
        {"constraint float_sin(1.0, 2.0);", "it is not supported"},
        {"var set of 1..3: s;", "'s' is a set variable"},
        {"var int: y :: a(" + std::string(1'000'000, '['), "nested more than 200 deep"},
    };
    for (const auto& [line, expected] : cases) {
        const std::string message = refusal("var 1..3: x;\n% two\n" + line + "\nsolve satisfy;\n");
        EXPECT_TRUE(message.starts_with("m.fzn:3: ")) << message;
        EXPECT_NE(message.find(expected), std::string::npos) << message;
    }
}

TEST(FlatZincParser, WantsOneSolveItemAtTheEnd) {
    EXPECT_NE(refusal("").find("found the end of the file"), std::string::npos);
    EXPECT_NE(refusal("solve satisfy;\nsolve satisfy;").find("m.fzn:2: "), std::string::npos);
    EXPECT_NE(refusal("\nsolve :: int_search(3, a, b, c) satisfy;").find("m.fzn:2: "),
              std::string::npos);
}

}  // namespace
}  // namespace bezzel::test
