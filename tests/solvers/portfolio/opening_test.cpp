#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/opening.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {
namespace {

TEST(Opening, SettlesAnEasyModelAndLeavesAHardOneUntouched) {
    const auto pigeons = [](int count, int holes) {
        Model model;
        const Vars x = model.int_vars(count, 1, holes);
        for (int i = 0; i < count; ++i) {
            for (int j = 0; j < i; ++j) model.add(x[i] != x[j]);
        }
        return model;
    };
    int calls = 0;
    const auto status = [&](const Model& model) {
        const auto result = solve_if_easy(model, {}, [&](const Solution&) { ++calls; });
        return result ? std::optional(result->status) : std::nullopt;
    };
    EXPECT_EQ(status(pigeons(14, 13)), std::nullopt);
    EXPECT_EQ(status(pigeons(4, 3)), Status::unsatisfiable);
    EXPECT_EQ(calls, 0);
    EXPECT_EQ(status(pigeons(200, 200)), Status::solved);
    EXPECT_EQ(calls, 1);
}

TEST(Opening, ProvesASmallOptimumUnlessItIsWatched) {
    Model model;
    const Vars x = model.int_vars(3, 0, 9);
    model.add(all_different(x));
    model.maximize(x[0] + 2 * x[1] + 3 * x[2]);
    const Result result = solve_if_easy(model, {}, {}).value_or(Result());
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, 7 + 2 * 8 + 3 * 9);
    EXPECT_FALSE(solve_if_easy(model, {.on_progress = [](const Progress&) {}}, {}));
}

TEST(Opening, TakesTheCheapestValuesOnlyIfTheyBreakNothing) {
    constexpr int n = 1200;
    Model model;
    const Vars x = model.int_vars(n, -2, 9);
    model.maximize(sum(n, [&](int i) { return (i % 2 == 0 ? 3 : -1) * x[i]; }) + 5);
    const Result free = solve(model);
    EXPECT_EQ(free.status, Status::optimal);
    EXPECT_EQ(free.objective, n / 2 * (27 + 2) + 5);
    EXPECT_EQ(free.stats.nodes, 0U);

    model.add(x[0] <= 8);
    EXPECT_FALSE(solve_if_easy(model, {}, {}));
}

TEST(Opening, CompleteHintsAreASolutionEvenWithNoTimeAtAll) {
    Model model;
    const Vars x = model.int_vars(2000, 0, 9);
    const Var highest = model.int_var(0, 9);
    for (int i = 0; i < std::ssize(x); ++i) {
        if (i > 0) model.add(x[i] != x[i - 1]);
        model.add(x[i] <= highest);
        model.hint(x[i], i % 3);
    }
    model.hint(highest, 2);
    model.minimize(highest);
    const Result result = solve(model, {.time_limit = 0});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.objective, 2);
}

}  // namespace
}  // namespace bezzel
