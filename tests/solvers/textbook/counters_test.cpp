#include <gtest/gtest.h>

#include <bezzel/solvers/queens/classic.hpp>
#include <bezzel/solvers/solve.hpp>

#include "solvers/textbook/models.hpp"

namespace bezzel::testing {
namespace {

using Work = std::pair<std::uint64_t, std::uint64_t>;

Work tried_and_checks(int n, Solver solver) {
    const Stats stats = count_solutions(queens_model(n), {.solver = solver}).stats;
    return {stats.values_tried, stats.checks};
}

TEST(Counters, MatchTheTableForFourQueens) {
    EXPECT_EQ(tried_and_checks(4, Solver::bt), Work(60, 84));
    EXPECT_EQ(tried_and_checks(4, Solver::bj), Work(60, 84));
    EXPECT_EQ(tried_and_checks(4, Solver::cbj), Work(60, 84));
    EXPECT_EQ(tried_and_checks(4, Solver::fc), Work(16, 76));
}

TEST(Counters, MatchTheTableForSixQueens) {
    EXPECT_EQ(tried_and_checks(6, Solver::bt), Work(894, 2016));
    EXPECT_EQ(tried_and_checks(6, Solver::bj), Work(827, 1864));
    EXPECT_EQ(tried_and_checks(6, Solver::cbj), Work(812, 1828));
    EXPECT_EQ(tried_and_checks(6, Solver::fc), Work(130, 964));
}

TEST(Counters, MatchTheTableForEightQueens) {
    EXPECT_EQ(tried_and_checks(8, Solver::bt), Work(15720, 46752));
    EXPECT_EQ(tried_and_checks(8, Solver::bj), Work(14032, 41862));
    EXPECT_EQ(tried_and_checks(8, Solver::cbj), Work(13762, 41128));
    EXPECT_EQ(tried_and_checks(8, Solver::fc), Work(1724, 13024));
    EXPECT_EQ(count_solutions(queens_model(8), {.solver = Solver::bt}).stats.assignments, 2056);
}

TEST(Counters, OfBacktrackingAreThoseOfTheScanProgram) {
    for (const int n : {1, 2, 3, 5, 9, 17}) {
        const auto scan = queens::solve_by_scan(n, {.limit = 1});
        const Stats stats = solve(queens_model(n), {.solver = Solver::bt}).stats;
        EXPECT_EQ(Work(stats.values_tried, stats.checks), Work(scan.values_tried, scan.checks))
            << n;
        EXPECT_EQ(stats.assignments, scan.search.nodes) << n;
    }
}

TEST(Counters, TakeAllConstraintsOnTwoVariablesAsOne) {
    Model model;
    const Var x = model.int_var(0, 2);
    const Var y = model.int_var(0, 2);
    model.add(x != y);
    model.add(y + x <= 2);
    model.add(rule([](Value b, Value a) { return b != a + 1; }, y, x));
    EXPECT_EQ(count_solutions(model, {.solver = Solver::bt}).stats.checks, 9);
}

// Domains of over 64 values get no tables, and must be counted alike.
TEST(Counters, DoNotDependOnTables) {
    for (const std::uint64_t size : {64, 65}) {
        const Model model = colouring(2, static_cast<int>(size), {{1, 2}});
        EXPECT_EQ(count_solutions(model, {.solver = Solver::bt}).stats.checks, size * size);
        EXPECT_EQ(count_solutions(model, {.solver = Solver::fc}).stats.checks, size * size);
    }
}

TEST(Counters, TestAWideConstraintOnFullTuplesOnly) {
    Model model;
    model.add(sum(model.int_vars(3, 0, 2)) == 3);
    const Result result = count_solutions(model, {.solver = Solver::bt});
    EXPECT_EQ(Work(result.stats.values_tried, result.stats.checks), Work(3 + 9 + 27, 27));
    EXPECT_TRUE(result.count == 7);
}

}  // namespace
}  // namespace bezzel::testing
