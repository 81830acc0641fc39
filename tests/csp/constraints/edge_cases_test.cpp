// Kinds of fault that solvers have shipped, each with an answer that was worked out apart from the
// constraints' own definitions.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {

namespace {

constexpr Value two_to_the_32 = Value{1} << 32;
constexpr std::array both_modes{Solver::store, Solver::learn};

void expect_count(const Model& model, std::uint64_t expected) {
    for (const Solver solver : both_modes) {
        const Result result =
            solve_all(model, {.solver = solver, .time_limit = 60}, [](const Solution&) {});
        EXPECT_EQ(result.status, Status::complete);
        EXPECT_EQ(static_cast<std::uint64_t>(result.count), expected);
    }
}

/// Counts the solutions of one constraint over `size` variables from `min` to `max`.
void expect_count(int size, Value min, Value max, std::uint64_t expected,
                  const std::function<Constraint(const Vars&)>& make) {
    Model model;
    model.add(make(model.int_vars(size, min, max)));
    expect_count(model, expected);
}

void expect_optimum(const Model& model, Value expected) {
    for (const Solver solver : both_modes) {
        const Result result = solve(model, {.solver = solver, .time_limit = 60});
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, expected);
    }
}

TEST(EdgeCases, SumsPastThirtyTwoBitsDoNotWrap) {
    expect_count(2, 0, 3, 0, [](const Vars& x) { return x[0] + x[1] == two_to_the_32 + 2; });
    expect_count(2, 0, 3, 3,
                 [](const Vars& x) { return two_to_the_32 * (x[0] + x[1]) == 2 * two_to_the_32; });
}

TEST(EdgeCases, AHeavyConditionalSumStaysConditional) {
    Model model;
    const BoolVars take = model.bool_vars(4);
    const BoolVar capped = model.bool_var();
    model.add(implies(capped, (two_to_the_32 / 2) * sum(take) <= two_to_the_32));
    model.maximize(sum(take) + capped);
    expect_optimum(model, 4);
}

TEST(EdgeCases, TheWidestDomainsCanBeAdded) {
    Model model;
    const Vars x = model.int_vars(12, -max_value, max_value);
    model.add(sum(x) == 12 * (max_value / 16));
    for (const Solver solver : both_modes)
        EXPECT_EQ(solve(model, {.solver = solver}).status, Status::solved);
}

TEST(EdgeCases, DivisionRoundsTowardsZeroForEitherSign) {
    expect_count(3, -3, 3, 7 * 6, [](const Vars& x) { return x[0] / x[1] == x[2]; });
    expect_count(1, -9, 9, 2, [](const Vars& x) { return x[0] / -2 == 3; });
    expect_count(1, -9, 9, 3, [](const Vars& x) { return x[0] % 3 == -1; });
    expect_count(2, -5, 5, 0, [](const Vars& x) { return is_remainder(x[1], x[0], x[1]); });
}

TEST(EdgeCases, AFunctionWithoutAValueMakesItsComparisonFalse) {
    expect_count(1, -1, 1, 1, [](const Vars& x) { return 1 / x[0] != 1; });
    expect_count(1, -1, 1, 2, [](const Vars& x) { return !(1 / x[0] == 1); });
    expect_count(1, -2, 3, 5, [](const Vars& x) { return !(element({4, 7}, x[0]) <= 5); });
}

TEST(EdgeCases, NegativeExponentsDivide) {
    expect_count(1, -3, 3, 4, [](const Vars& x) { return pow(x[0], -1) == 0; });
    expect_count(1, -4, 0, 2, [](const Vars& x) { return pow(-1, x[0]) == -1; });
    expect_count(2, -3, 3, 7 + 2 + 6, [](const Vars& x) { return is_power(1, x[0], x[1]); });
}

TEST(EdgeCases, ATaskOfNoLengthTakesNothing) {
    expect_count(1, 0, 2, 3, [](const Vars& x) {
        return cumulative({{x[0], 0}}, std::vector{9}, 1);
    });
    expect_count(1, 0, 4, 5, [](const Vars& x) { return no_overlap({{x[0], 0}, {0, 4}}); });
    expect_count(1, 0, 4, 2, [](const Vars& x) { return no_overlap_strict({{x[0], 0}, {0, 4}}); });
}

TEST(EdgeCases, AVariableMayStandInTwoPlaces) {
    for (const Strength strength : {Strength::value, Strength::bounds, Strength::domain}) {
        expect_count(2, 0, 9, 0, [=](const Vars& x) {
            return all_different({x[0], x[1], x[0]}, strength);
        });
    }
    expect_count(2, 0, 2, 1, [](const Vars& x) {
        return table({x[0], x[1], x[0]}, {{0, 1, 1}, {1, 1, 0}, {2, 0, 2}});
    });
}

TEST(EdgeCases, VariableCountsLoseNoSolution) {
    Model model;
    model.add(global_cardinality(model.int_vars(3, 0, 2), {0, 1}, model.int_vars(2, 0, 3)));
    expect_count(model, 27);
    expect_count(4, 0, 3, 2, [](const Vars& x) { return global_cardinality(x, {0, 1, 2, 3}, x); });
}

TEST(EdgeCases, TiesInArgMaxGoToTheFirst) {
    expect_count(3, 0, 1, 5, [](const Vars& x) { return is_arg_max(0, x); });
    expect_count(3, 0, 1, 1, [](const Vars& x) { return is_arg_min(2, x); });
}

TEST(EdgeCases, AnIndexWithHolesMayStandInItsArray) {
    Model model;
    const Var index = model.int_var(Domain::of({0, 2, 4}));
    model.add(is_element(2, {model.int_var(1, 2), 2, index, 2, index}, index));
    expect_count(model, 3);
}

TEST(EdgeCases, CircuitsCountFromAnywhere) {
    expect_count(5, 0, 4, 24, circuit);
    expect_count(5, 1, 5, 24, [](const Vars& x) { return circuit(shifted(x, -1)); });
    expect_count(1, 0, 0, 0, circuit);
    expect_count(4, 0, 3, 1 + 6 + 8 + 6, subcircuit);
}

TEST(EdgeCases, ConstraintsOverNothingHold) {
    for (const Constraint& holds :
         {all_different({}), circuit({}), inverse({}, {}), lex_less_equal({}, {}), table({}, {{}}),
          is_count(0, {}, 1), bin_packing({}, {}, {}), global_cardinality({}, {1}, {0}),
          sum(Vars()) == 0, all_of({})}) {
        expect_count(0, 0, 0, 1, [&](const Vars&) { return holds; });
    }
    for (const Constraint& fails :
         {lex_less({}, {}), table({}, {}), is_max(0, {}), odd_parity({}), any_of({})}) {
        expect_count(0, 0, 0, 0, [&](const Vars&) { return fails; });
    }
}

TEST(EdgeCases, HelpersDoNotRepeatASolution) {
    expect_count(2, 0, 2, 9,
                 [](const Vars& x) { return x[0] <= x[1] || x[1] <= x[0] || x[0] * x[1] >= 0; });
    Model model;
    const Vars x = model.int_vars(3, 0, 2);
    model.project_on({x[0]});
    expect_count(model, 3);
}

TEST(EdgeCases, AModelWithNothingToDecideHasOneSolution) {
    Model model;
    model.add(model.int_var(2, 2) * 2 == 4);
    expect_count(model, 1);
    model.minimize(7);
    expect_optimum(model, 7);
}

TEST(EdgeCases, HugeDomainsAreNotWalked) {
    constexpr Value billion = 1'000'000'000;
    Model model;
    const Vars x = model.int_vars(3, -billion, billion);
    model.add(all_different(x, Strength::domain));
    model.add(x[0] * x[0] == (billion - 1) * (billion - 1) && x[0] > 0);
    model.add(element(x, x[1] % 3) == x[0] && x[1] / 7 == 1'000'000);
    model.add(table({x[0], x[2]}, {{billion - 1, -billion}, {billion - 1, 5}, {3, 4}}));
    model.minimize(max(x) + abs(x[2]));
    expect_optimum(model, billion + 4);
}

}  // namespace

}  // namespace bezzel
