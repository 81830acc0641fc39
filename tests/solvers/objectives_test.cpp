#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/search.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/brute_force.hpp"
#include "support/random_model.hpp"

namespace bezzel {
namespace {

TEST(Gap, IsRelativeToTheObjective) {
    EXPECT_EQ((Score{200, 150}.gap()), 0.25);
    EXPECT_EQ((Score{-200, -150}.gap()), 0.25);
    EXPECT_EQ((Score{0, -3}.gap()), 3);
    EXPECT_EQ((Score{std::nullopt, 3}.gap()), std::nullopt);
}

TEST(Gap, StopsTheSearchWithoutClaimingTheOptimum) {
    Model model;
    const Var x = model.int_var(0, 1000);
    model.maximize(x);
    const Options options{.gap = 0.25};
    Collector collector(model, options, Goal::one);
    EXPECT_TRUE(collector.offer(std::vector<Value>{0, 400}));
    collector.raise_bound(-501);
    EXPECT_FALSE(collector.deadline().passed());
    collector.raise_bound(-500);
    EXPECT_TRUE(collector.deadline().passed());
    const Result result = collector.finish(false, {});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.gap(), 0.25);
}

TEST(Gap, BracketsTheOptimum) {
    int stopped_early = 0;
    for (int seed = 0; seed < 100; ++seed) {
        testing::RandomModel random(seed, 5, 3);
        random.model.maximize(random.expr() + 50);
        const Result best = solve(random.model);
        for (const Solver solver : {Solver::automatic, Solver::store, Solver::fc}) {
            const Result near = solve(random.model, {.solver = solver, .gap = 0.2});
            ASSERT_EQ(near.solution.has_value(), best.solution.has_value());
            if (!near.solution) continue;
            EXPECT_LE(near.gap(), 0.2);
            EXPECT_LE(near.objective, best.objective);
            EXPECT_GE(near.bound, best.objective);
            stopped_early += near.status == Status::solved ? 1 : 0;
        }
    }
    EXPECT_GT(stopped_early, 20);
}

TEST(RankedObjectives, AgreeWithBruteForce) {
    int solved = 0;
    for (int seed = 0; seed < 150; ++seed) {
        testing::RandomModel random(seed, 5, 3);
        const auto solutions = testing::brute_force(random.model);
        const std::vector<Expr> costs{Expr(random.view()), random.view() + random.view(),
                                      random.expr()};
        const auto costs_at = [&](std::span<const Value> values) {
            std::vector<Value> totals;
            for (const Expr& cost : costs) {
                totals.push_back(cost.constant());
                for (const auto& [factor, x] : cost.terms())
                    totals.back() += factor * x.from_raw(values[x.index()]);
            }
            return totals;
        };
        random.model.minimize(costs[0]);
        random.model.then_maximize(-costs[1]);
        random.model.then_minimize(costs[2]);

        std::vector<std::vector<Value>> seen;
        const Options options{.solver = seed % 3 == 0 ? Solver::mac : Solver::automatic,
                              .time_limit = seed % 2 == 0 ? 100 : no_time_limit};
        const Result result = solve(random.model, Goal::one, options, [&](const Solution& s) {
            seen.push_back(costs_at(s.values()));
        });
        ASSERT_EQ(result.status, solutions.empty() ? Status::unsatisfiable : Status::optimal)
            << seed;
        if (solutions.empty()) continue;
        ++solved;
        const std::vector<Value> best = costs_at(std::ranges::min(solutions, {}, costs_at));
        EXPECT_EQ(costs_at(result.solution->values()), best) << seed;
        EXPECT_EQ(result.objective, best[0]);
        EXPECT_EQ(result.later.at(0).objective, -best[1]);
        EXPECT_EQ(result.later.at(1).bound, best[2]);
        EXPECT_EQ(std::ranges::adjacent_find(seen, std::less_equal()), seen.end());
        EXPECT_EQ(result.count, seen.size());
    }
    EXPECT_GT(solved, 50);
}

TEST(RankedObjectives, NoLaterGainPaysForAnEarlierLoss) {
    Model model;
    const Var unfilled_shifts = model.int_var(0, 5);
    const Var overtime = model.int_var(0, 20);
    const Var wishes_granted = model.int_var(0, 1000);
    model.add(8 * unfilled_shifts + overtime >= 25);
    model.add(wishes_granted <= 100 * unfilled_shifts + overtime);
    model.minimize(unfilled_shifts);
    model.then_minimize(overtime);
    model.then_maximize(wishes_granted);
    const Result result = solve(model);
    EXPECT_EQ(result.objective, 1);
    EXPECT_EQ(result.later.at(0).objective, 17);
    EXPECT_EQ(result.later.at(1).objective, 117);
}

TEST(RankedObjectives, PenaltiesCountInTheFirst) {
    Model model;
    const Var x = model.int_var(0, 9);
    EXPECT_THROW(model.then_maximize(x), Error);
    model.prefer(x <= 6, 2);
    model.then_maximize(x);
    model.prefer(x != 6);
    EXPECT_EQ((*solve(model).solution)[x], 5);
    EXPECT_EQ(solve(model, {.limit = 1}).count, 1U);
    EXPECT_EQ(count_solutions(model).count, 10U);
    EXPECT_THROW(search(model), Error);
    model.minimize(x);
    EXPECT_TRUE(model.later_objectives().empty());
}

}  // namespace
}  // namespace bezzel
