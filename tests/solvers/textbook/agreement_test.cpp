#include <gtest/gtest.h>

#include <bezzel/solvers/backtracking/hooks.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>

#include "solvers/textbook/models.hpp"
#include "support/brute_force.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

constexpr std::array complete_solvers{Solver::bt, Solver::bj,  Solver::cbj,
                                      Solver::fc, Solver::mac, Solver::tree};

Options varied_options(Solver solver, std::uint64_t seed) {
    return {.solver = solver,
            .order = static_cast<VarOrder>(seed % 11),
            .values = static_cast<ValueOrder>(seed % 8),
            .seed = seed};
}

/// Sparse and tight, so that there are components, cycles and long jumps.
Model random_network(std::uint64_t seed) {
    Random random(seed);
    Model model;
    const Vars vars = model.int_vars(12, 0, 2);
    for (int i = random.below(12); i < 22; ++i) {
        const std::uint64_t allowed = random.next() | random.next();
        const auto pick = [&] { return vars[random.below(vars.size())]; };
        const Vars scope = i % 7 == 0 ? Vars{pick(), pick(), pick()} : Vars{pick(), pick(), 0};
        model.add(rule(
            scope, [=](Tuple v) { return (allowed >> (v[0] + 3 * v[1] + 9 * v[2]) & 1) != 0; }));
    }
    return model;
}

TEST(CompleteSolvers, ListAndCountWhatBruteForceFinds) {
    for (std::uint64_t seed = 0; seed < 264; ++seed) {
        RandomModel random(seed, 5, 1 + static_cast<int>(seed % 6));
        random.model.branch_on({-random.vars[3], random.vars[1] + 2}, VarOrder::mrv,
                               ValueOrder::max);
        const std::set<Assignment> expected = brute_force(random.model);
        for (const Solver solver : complete_solvers) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << " solver " << int(solver));
            Options options = varied_options(solver, seed);
            options.fixed_search = seed % 3 == 0;
            std::set<Assignment> found;
            const Result result = solve_all(random.model, options, [&](const Solution& s) {
                found.emplace(s.values().begin(), s.values().end());
            });
            ASSERT_EQ(found, expected);
            ASSERT_EQ(result.status, Status::complete);
            ASSERT_TRUE(result.count == expected.size());
            ASSERT_TRUE(count_solutions(random.model, options).count == expected.size());
        }
    }
}

TEST(CompleteSolvers, AgreeWithTheKernelOnSparseNetworksWatchedOrNot) {
    for (std::uint64_t seed = 0; seed < 88; ++seed) {
        const Model model = random_network(seed);
        const Count expected = count_solutions(model, {.solver = Solver::store}).count;
        for (const Solver solver : complete_solvers) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << " solver " << int(solver));
            Options options = varied_options(solver, seed);
            ASSERT_TRUE(count_solutions(model, options).count == expected);
            const Result silent = solve(model, options);
            ASSERT_EQ(silent.status, expected > 0 ? Status::solved : Status::unsatisfiable);
            options.on_step = [](const Step&) {};
            ASSERT_EQ(solve(model, options).stats.checks, silent.stats.checks);
        }
    }
}

// Kondrak and van Beek, "A Theoretical Evaluation of Selected Backtracking Algorithms" (1997).
TEST(CompleteSolvers, KeepTheKnownOrderOfEffort) {
    for (std::uint64_t seed = 200; seed < 300; ++seed) {
        const Model model = random_network(seed);
        const auto tried = [&](Solver s) { return solve(model, {.solver = s}).stats.values_tried; };
        EXPECT_LE(tried(Solver::bj), tried(Solver::bt)) << seed;
        EXPECT_LE(tried(Solver::cbj), tried(Solver::bj)) << seed;
        EXPECT_LE(tried(Solver::fc), tried(Solver::bj)) << seed;
        EXPECT_LE(tried(Solver::mac), tried(Solver::fc)) << seed;
    }
}

TEST(CompleteSolvers, CountEachProjectionOnce) {
    for (std::uint64_t seed = 1000; seed < 1150; ++seed) {
        Model model = random_network(seed);
        model.project_on(seed % 10 == 0 ? Vars() : Vars{model.var(9), -model.var(4), model.var(6)});
        const Count expected = count_solutions(model, {.solver = Solver::store}).count;
        for (const Solver solver : complete_solvers) {
            ASSERT_TRUE(count_solutions(model, varied_options(solver, seed)).count == expected)
                << "seed " << seed << " solver " << int(solver);
        }
    }
}

TEST(CompleteSolvers, ProveTheOptimumThatTheKernelFinds) {
    for (std::uint64_t seed = 2000; seed < 2200; ++seed) {
        RandomModel random(seed, 5, 5);
        random.model.maximize(seed % 2 == 0 ? random.expr() : Expr(random.view()));
        const Result expected = solve(random.model, {.solver = Solver::store});
        for (const Solver solver : complete_solvers) {
            const Result result = solve(random.model, varied_options(solver, seed));
            ASSERT_EQ(result.status, expected.status)
                << "seed " << seed << " solver " << int(solver);
            ASSERT_EQ(result.objective, expected.objective) << "seed " << seed;
        }
    }
}

TEST(ArcConsistency, KeepsEveryValueOfASolutionAndClaimsNoMoreThanItKnows) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const RandomModel random(seed, 4, 5);
        const std::set<Assignment> solutions = brute_force(random.model);
        const auto domains = arc_consistent_domains(random.model);
        ASSERT_TRUE(domains || solutions.empty()) << seed;
        for (const Assignment& values : solutions) {
            for (std::size_t x = 0; x < values.size(); ++x)
                ASSERT_TRUE(domains.value()[x].contains(values[x])) << seed;
        }
        const Result counted = count_solutions(random.model, {.solver = Solver::ac3});
        ASSERT_TRUE(counted.status == Status::unknown || counted.count == solutions.size()) << seed;
    }
}

TEST(ArcConsistency, FollowsAChainAndCannotSeeATriangle) {
    Model chain;
    const Vars x = chain.int_vars(3, 1, 4);
    chain.add(x[0] < x[1]);
    chain.add(x[1] < x[2]);
    const std::vector<Domain> domains = arc_consistent_domains(chain).value();
    EXPECT_EQ(domains[1].values(), std::vector<Value>({1, 2}));
    EXPECT_EQ(domains[2].values(), std::vector<Value>({2, 3}));
    EXPECT_EQ(domains[3].values(), std::vector<Value>({3, 4}));
    chain.add(x[2] <= 3);
    EXPECT_EQ(solve(chain, {.solver = Solver::ac3}).status, Status::solved);

    const Model triangle = colouring(3, 2, {{1, 2}, {2, 3}, {1, 3}});
    EXPECT_EQ(solve(triangle, {.solver = Solver::ac3}).status, Status::unknown);
}

TEST(MinConflicts, SolvesQueensAndNeverSaysThatThereIsNoSolution) {
    for (const int n : {1, 4, 6, 8, 30, 1000})
        EXPECT_EQ(solve(queens_model(n), {.solver = Solver::min_conflicts}).status, Status::solved);
    EXPECT_EQ(solve(queens_model(3), {.solver = Solver::min_conflicts}).status, Status::unknown);
    for (std::uint64_t seed = 0; seed < 88; ++seed) {
        const Options options = varied_options(Solver::min_conflicts, seed);
        EXPECT_EQ(solve(queens_model(8), options).status, Status::solved) << seed;
    }
}

TEST(MinConflicts, IsRightOnRandomModelsWithAnObjective) {
    int solved = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        RandomModel random(seed, 4, 3);
        random.model.minimize(random.view());
        const Result best = solve(random.model, {.solver = Solver::store});
        const Result found = solve(random.model, {.solver = Solver::min_conflicts});
        ASSERT_NE(found.status, Status::unsatisfiable) << seed;
        ASSERT_TRUE(found.status != Status::optimal || found.objective == best.objective) << seed;
        solved += found.solution ? 1 : 0;
    }
    EXPECT_GT(solved, 20);
}

TEST(MinConflicts, StartsFromTheHints) {
    Model model = queens_model(4);
    const std::vector<Value> columns{2, 0, 3, 1};
    for (int row = 0; row < 4; ++row) model.hint(model.var(row + 1), columns[row]);
    const Result result = solve(model, {.solver = Solver::min_conflicts});
    EXPECT_EQ(result.stats.values_tried, 0);
    EXPECT_EQ(result.solution.value()[model.var(1)], 2);
}

}  // namespace
}  // namespace bezzel::testing
