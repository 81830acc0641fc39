// What presolve makes of the usual shapes. That it keeps their meaning is for meaning_test.cpp.

#include <map>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/csp/constraints/printing.hpp>
#include <bezzel/csp/engine.hpp>

#include "reading.hpp"

namespace bezzel::test {
namespace {

using Kinds = std::map<std::string, int>;

Kinds kinds_in(const Model& model) {
    Kinds kinds;
    for (const Constraint& constraint : model.constraints()) ++kinds[constraint->kind()];
    return kinds;
}

std::string variables(int count, int max) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("var 0..{}: x{} :: output_var;\n", max, i);
    return text;
}

TEST(FlatZincPresolve, AliasesAndFixedVariablesVanish) {
    const flatzinc::Instance instance = read(R"(
        var 0..9: x :: output_var; var 0..9: y :: output_var; var 0..9: z :: output_var;
        var bool: b; var bool: c :: output_var; var 0..1: n :: output_var; var 0..9: idle;
        constraint int_lin_eq([1, 1], [x, y], 7); constraint int_eq(z, 4);
        constraint bool2int(b, n); constraint bool_not(b, c);
        solve satisfy;)");
    EXPECT_EQ(instance.model.variable_count(), 3);
    EXPECT_EQ(kinds_in(instance.model), Kinds{});
    EXPECT_EQ(count_solutions(instance.model).count, 16U);
}

TEST(FlatZincPresolve, ComparisonsWithAConstantBecomeAtoms) {
    const flatzinc::Instance instance = read(variables(2, 9) + R"(
        var bool: a; var bool: b; var bool: dead;
        constraint int_eq_reif(x0, 3, a); constraint int_le_reif(x1, 4, b);
        constraint int_lt_reif(x0, x1, dead); constraint bool_clause([a], [b]);
        solve satisfy;)");
    EXPECT_EQ(instance.model.variable_count(), 3);
    EXPECT_EQ(kinds_in(instance.model), (Kinds{{"clause", 1}}));
}

TEST(FlatZincPresolve, QueensAreThreeCliques) {
    constexpr int n = 20;
    std::string text = variables(n, n - 1);
    for (int i = 0; i < n; ++i) {
        for (int j = i + 1; j < n; ++j) {
            for (const int offset : {0, j - i, i - j}) {
                text +=
                    fmt::format("constraint int_lin_ne([1,-1], [x{},x{}], {});\n", i, j, offset);
            }
        }
    }
    text += "solve satisfy;";
    EXPECT_EQ(kinds_in(read(text).model), (Kinds{{"all_different", 3}}));
    EXPECT_EQ(kinds_in(read(text, presolve::Purpose::textbook).model), (Kinds{{"linear", 570}}));
}

TEST(FlatZincPresolve, ATextbookSearchSeesTheConstraintAsItWasWritten) {
    const flatzinc::Instance instance = read(variables(2, 3) + R"(
        var -3..3: X_INTRODUCED_0_; var 0..3: X_INTRODUCED_1_;
        constraint int_lin_eq([1, -1, -1], [x0, x1, X_INTRODUCED_0_], 0);
        constraint int_abs(X_INTRODUCED_0_, X_INTRODUCED_1_);
        constraint int_ne(X_INTRODUCED_1_, 2);
        solve satisfy;)",
                                             presolve::Purpose::textbook);
    EXPECT_EQ(instance.model.variable_count(), 3);
    EXPECT_EQ(instance.model.constraints().size(), 1U);
    EXPECT_EQ(count_solutions(instance.model, {.solver = Solver::fc}).count, 12U);
}

TEST(FlatZincPresolve, ATextbookSearchKeepsEveryVariableOfTheUsers) {
    const flatzinc::Instance instance = read(R"(
        var 1..6: Bob :: output_var; var 1..6: Flo :: output_var; var 2..2: Ann;
        constraint int_lin_eq([1, 1], [Bob, Flo], 7); constraint int_lt(Ann, Bob);
        solve satisfy;)",
                                             presolve::Purpose::textbook);
    EXPECT_EQ(to_string(instance.model),
              "Bob in 1..6\nFlo in 1..6\nAnn in 2\nBob + Flo == 7\nAnn - Bob <= -1\n");
}

TEST(FlatZincPresolve, PairwiseDisjunctionsAreAMachine) {
    constexpr int n = 6;
    std::string text = variables(n, 99);
    for (int i = 0; i < n * n; ++i) text += fmt::format("var bool: b{}_{};\n", i / n, i % n);
    for (int i = 0; i < n; ++i) {
        for (int j = 0; j < n; ++j) {
            if (i == j) continue;
            text += fmt::format("constraint int_lin_le_reif([1,-1], [x{0},x{1}], {2}, b{0}_{1});\n",
                                i, j, -i - 1);
            if (i < j) text += fmt::format("constraint bool_or(b{0}_{1}, b{1}_{0}, true);\n", i, j);
        }
    }
    const flatzinc::Instance instance = read(text + "solve satisfy;");
    EXPECT_EQ(kinds_in(instance.model), (Kinds{{"no_overlap", 1}}));
    EXPECT_EQ(instance.model.variable_count(), n + 1);
}

TEST(FlatZincPresolve, TheObjectiveIsSpeltOut) {
    const flatzinc::Instance instance = read(variables(3, 5) + R"(
        var int: part; var int: total;
        constraint int_lin_eq([1, 1, -1], [x0, x1, part], 0);
        constraint int_lin_eq([2, 3, -1], [part, x2, total], -4);
        solve maximize total;)");
    std::map<std::string, Value> weights;
    for (const auto& [coefficient, x] : instance.model.objective()->terms) {
        weights[instance.model.name(x)] = x.is_negated() ? -coefficient : coefficient;
    }
    EXPECT_EQ(weights, (std::map<std::string, Value>{{"x0", -2}, {"x1", -2}, {"x2", -3}}));
    EXPECT_EQ(solve(instance.model).objective, 39);
}

TEST(FlatZincPresolve, ASurrogateRowGivesTheBoundOfTheRelaxation) {
    const flatzinc::Instance instance = read(variables(3, 10) + R"(
        var 0..999: profit;
        constraint int_lin_le([3, 1, 2], [x0, x1, x2], 30);
        constraint int_lin_le([1, 3, 2], [x0, x1, x2], 30);
        constraint int_lin_eq([5, 5, 4, -1], [x0, x1, x2, profit], 0);
        solve maximize profit;)",
                                             presolve::Purpose::count);
    Engine engine(instance.model);
    ASSERT_TRUE(engine.propagate());
    EXPECT_EQ(engine.store().min(engine.cost()), -75);
}

TEST(FlatZincPresolve, IntegersWithoutBoundsReachPast32Bits) {
    EXPECT_EQ(solutions_of("var int: x :: output_var; var int: y;"
                           "constraint int_lin_eq([1, -3], [x, y], 0);"
                           "constraint int_le(100000000000000000, x);"
                           "constraint int_le(x, 100000000000000004); solve satisfy;"),
              std::vector<std::string>{"x = 100000000000000002;\n"});
}

TEST(FlatZincPresolve, ARayExistsOnlyIfTheObjectiveCanFallForEver) {
    const auto has_ray = [](const std::string& constraint) {
        const flatzinc::Instance instance =
            read("var int: x; var int: y; constraint int_lin_le([2, -3], [x, y], 0);" + constraint +
                 "solve maximize x;");
        return instance.ray && solve(*instance.ray).solution;
    };
    EXPECT_TRUE(has_ray(""));
    EXPECT_FALSE(has_ray("constraint int_le(y, 5);"));
    EXPECT_FALSE(has_ray("constraint int_lin_le([-1, 3], [x, y], 7);"));
}

TEST(FlatZincPresolve, AnnotationsBecomePhasesAndHints) {
    const flatzinc::Instance instance = read(variables(3, 5) + R"(
        solve :: seq_search([int_search([x2, 3], smallest, indomain_max, complete),
                             int_search([x0], impact, indomain_split)])
              :: warm_start([x1], [4]) :: restart_luby(9) :: sideways
              :: relax_and_reconstruct([x0, x2], 80, [1]) satisfy;)");
    const Model& model = instance.model;
    ASSERT_EQ(model.phases().size(), 2U);
    EXPECT_EQ(model.name(model.phases()[0].vars[0]), "x2");
    EXPECT_EQ(model.phases()[0].order, VarOrder::smallest_min);
    EXPECT_EQ(model.phases()[1].values, ValueOrder::lower_half);
    EXPECT_EQ(model.hints().size(), 2U);
    EXPECT_EQ(model.groups().size(), 2U);
    EXPECT_EQ(instance.warnings.size(), 2U);
    EXPECT_TRUE(instance.wants_neighbourhoods);
}

}  // namespace
}  // namespace bezzel::test
