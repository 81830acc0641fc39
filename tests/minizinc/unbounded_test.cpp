// A range may be called wide enough only if it is.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/solvers/presolve/unbounded.hpp>

#include "reading.hpp"

namespace bezzel::test {
namespace {

const std::string three_open = "var int: x :: output_var; var int: y; var int: z; var bool: b;";

bool suffices(const std::string& items, presolve::Findings findings = {}) {
    return assumed_ranges_suffice(read(three_open + items).written, findings);
}

/// `b` holds, but presolve cannot see that, and so cannot draw bounds from what `b` switches on.
const std::string hidden_truth =
    "var bool: c; constraint bool_clause([b, c], []); constraint bool_clause([b], [c]);";

TEST(FlatZincUnbounded, SolutionsPastTheRangeAreNeverRuledOut) {
    const std::string positive = hidden_truth + "constraint int_le_imp(1, x, b);";
    const std::vector<std::string> far_away{
        "constraint int_times(40000000, x, y); constraint int_times(40000000, y, z);",
        "constraint int_le_imp(40000000, x, b); constraint int_times(x, x, y);",
        "constraint int_le_imp(60, y, b); constraint int_pow(2, y, z);",
        "var 40000000..40000001: k; constraint int_times(x, k, y); constraint int_times(k, y, z);",
        "constraint int_div(y, 40000000, x); constraint int_div(z, 40000000, y);",
        "constraint int_lin_le([1, -1], [x, y], -2000000000000000);",
        "constraint int_max_imp(x, 2000000000000000, y, b);",
        "constraint bezzel_table_imp([y, z], [0, 2000000000000000], b);",
        "constraint set_in_imp(y, {-2000000000000000, 2000000000000000}, b);",
    };
    for (const std::string& items : far_away)
        EXPECT_FALSE(suffices(positive + items + "solve satisfy;")) << items;
}

TEST(FlatZincUnbounded, EachDoublingCountsButDifferencesDoNot) {
    const auto chain = [](int factor, int length) {
        std::string text = hidden_truth + "var int: v0; constraint int_le_imp(1, v0, b);";
        for (int i = 1; i <= length; ++i) {
            text +=
                fmt::format("var int: v{0}; constraint int_lin_le([{2}, -1], [v{1}, v{0}], -1);", i,
                            i - 1, factor);
        }
        return text + "solve satisfy;";
    };
    EXPECT_TRUE(suffices(chain(1, 1000)));
    EXPECT_TRUE(suffices(chain(2, 10)));
    EXPECT_FALSE(suffices(chain(2, 51)));
}

TEST(FlatZincUnbounded, TheBestObjectiveBoundsTheRest) {
    const std::string model =
        "constraint int_le(0, x); constraint int_le(0, y); constraint int_times(x, y, z);"
        "var int: cost; constraint int_plus(x, y, cost); solve minimize cost;";
    EXPECT_FALSE(suffices(model));
    EXPECT_TRUE(suffices(model, {.best_objective = 1000}));
}

TEST(FlatZincUnbounded, AListThatNearsTheEdgeMayGoOn) {
    EXPECT_TRUE(suffices("solve satisfy;", {.largest_listed = 1000}));
    EXPECT_FALSE(suffices("solve satisfy;", {.largest_listed = presolve::assumed_bound}));
}

TEST(FlatZincUnbounded, BoundsFollowFromArithmeticAndClauses) {
    const std::string two = "var int: x :: output_var; var int: y;";
    const std::vector<std::pair<std::string, std::size_t>> cases{
        {"constraint int_times(x, y, 12);", 12},
        {"constraint int_pow(x, 2, y); constraint int_le(y, 9);", 7},
        {"constraint int_abs(x, y); constraint int_le(y, 2);", 5},
        {"var bool: a; var bool: b; constraint int_eq_reif(x, 3, a); constraint int_eq(x, y);"
         "constraint int_eq_reif(x, 5, b); constraint bool_clause([a, b], []);",
         2},
    };
    for (const auto& [items, count] : cases) {
        const std::string text = two + items + "solve satisfy;";
        ASSERT_FALSE(read(text).unbounded_variable) << items;
        EXPECT_EQ(solutions_of(text).size(), count) << items;
    }
}

}  // namespace
}  // namespace bezzel::test
