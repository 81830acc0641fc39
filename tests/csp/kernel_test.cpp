// The top of csp/ on its own: nothing here includes a propagator or a solver.

#include <gtest/gtest.h>

#include <bezzel/csp/mrv.hpp>
#include <bezzel/csp/search.hpp>

#include "support/brute_force.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

Model queens_by_pairs(int n) {
    Model model;
    const Vars q = model.int_vars(n, 0, n - 1);
    for (int i = 0; i < n; ++i) {
        for (int j = i + 1; j < n; ++j) {
            model.add(rule([=](Value a, Value b) { return a != b && std::abs(a - b) != j - i; },
                           q[i], q[j]));
        }
    }
    return model;
}

TEST(Kernel, SolvesNQueens) {
    EXPECT_EQ(search(queens_by_pairs(3)).status, Status::unsatisfiable);
    EXPECT_EQ(search(queens_by_pairs(30)).status, Status::solved);
    const Result counted = search(queens_by_pairs(8), Goal::count);
    EXPECT_EQ(counted.status, Status::complete);
    EXPECT_TRUE(counted.count == 92);
}

TEST(Kernel, PlainBacktrackingPlacesTheKnownNumberOfQueens) {
    const Model model = queens_by_pairs(8);
    const Options options;
    Collector collector(model, options, Goal::count);
    const Result result = run_on_network(collector, "bt", [&](kernel::State& state) {
        kernel::Backtracking algorithm(state);
        kernel::MrvOrder order(state);  // no domain shrinks, so this is the input order
        return backtrack(state, algorithm, order, kernel::NoObserver(),
                         [&] { return collector.offer(state.assignment()); });
    });
    EXPECT_TRUE(result.count == 92);
    EXPECT_EQ(result.stats.assignments, 2056U);
}

TEST(Kernel, ListsProjectsAndOptimisesAsBruteForceDoes) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        RandomModel random(seed, 4, 3);
        Model& model = random.model;
        const std::set<Assignment> expected = brute_force(model);
        std::multiset<Assignment> found;
        search(model, Goal::all, {},
               [&](const Solution& s) { found.emplace(s.values().begin(), s.values().end()); });
        ASSERT_TRUE(std::ranges::equal(found, expected)) << "seed " << seed;

        const Var x = random.vars[seed % 4];
        std::set<Value> values;
        for (const Assignment& solution : expected) values.insert(solution[x.index()]);
        model.project_on({x});
        ASSERT_TRUE(search(model, Goal::count).count == values.size()) << "seed " << seed;

        model.maximize(x);
        const Result best = search(model);
        ASSERT_EQ(best.status, values.empty() ? Status::unsatisfiable : Status::optimal);
        if (!values.empty()) {
            ASSERT_EQ(best.objective, *values.rbegin()) << "seed " << seed;
        }
    }
}

TEST(Kernel, ClaimsNothingWhenTheTimeIsUp) {
    EXPECT_EQ(search(queens_by_pairs(3), Goal::one, {.time_limit = 0}).status, Status::unknown);
}

}  // namespace
}  // namespace bezzel::testing
