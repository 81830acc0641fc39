#include <gtest/gtest.h>

#include <bezzel/solvers/lns/search.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/any_constraint.hpp"

namespace bezzel::lns {
namespace {

/// The collector throws at a solution that breaks the model, in a part as in the whole.
TEST(Neighbourhoods, ReachTheOptimumUnderConstraintsOfEveryKind) {
    int tried = 0, reached = 0;
    for (int seed = 0; seed < 3 * testing::AnyConstraints::kinds; ++seed) {
        testing::AnyConstraints any(seed, 7);
        Model& model = any.model;
        model.add(any.posed(seed % testing::AnyConstraints::kinds));
        model.add(any.any());
        if (seed % 2 == 0) model.branch_on({any.var(), any.var(), any.var(), any.var()});
        const Expr cost = sum(7, [&](int) { return any.number(-3, 3) * any.var(); });
        model.maximize(cost);
        const Result worst = solve(model, {.solver = Solver::store});
        if (!worst.solution) continue;
        model.set_objective({-model.objective()->cost});

        const Options options;
        Collector collector(model, options, Goal::one);
        collector.offer(worst.solution->values());
        make_search(collector, seed)->run(150'000);
        ++tried;
        reached +=
            collector.cutoff() + 1 == solve(model, {.solver = Solver::store}).objective ? 1 : 0;
    }
    EXPECT_GT(tried, 40);
    EXPECT_GE(reached, tried - 3);
}

}  // namespace
}  // namespace bezzel::lns
