#include <numeric>

#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/solvers/bounds/bound_search.hpp>
#include <bezzel/solvers/learning/learner.hpp>

#include "support/harness.hpp"
#include "support/random_model.hpp"

namespace bezzel {
namespace {

TEST(BoundSearch, AgreesWithBruteForce) {
    int raised = 0;
    for (int seed = 0; seed < 150 * testing::test_effort(); ++seed) {
        testing::RandomModel made(seed, 5, 3, seed % 4 == 0 ? 1000 : 1);
        const auto solutions = testing::brute_force(made.model);
        if (solutions.empty()) continue;
        const Expr goal = made.expr();
        const auto cost_of = [&](const testing::Assignment& values) {
            Value cost = goal.constant();
            for (const auto& [factor, x] : goal.terms())
                cost += factor * x.from_raw(values[x.index()]);
            return cost;
        };
        const auto [best, worst] = std::ranges::minmax(solutions, {}, cost_of);
        const Value least = cost_of(best);
        Model& model = made.model;
        seed % 2 == 0 ? model.minimize(goal) : model.maximize(-goal);
        Model at_worst = model;
        for (const Var x : made.vars) at_worst.add(x == worst[x.index()]);
        const Solution start = *solve(at_worst, {Solver::store}).solution;

        const Options options{.on_progress = [&](const Progress& news) {
            EXPECT_LE(model.objective()->shown(*news.bound), least) << seed;
            raised += news.improved == nullptr ? 1 : 0;
        }};
        Collector collector(model, options, Goal::one);
        const std::unique_ptr<Search> search = make_bound_search(collector);
        EXPECT_EQ(search->run(1000), Outcome::paused);
        collector.offer(start.values());
        const Result result = collector.finish(search->run(50'000'000) == Outcome::exhausted, {});
        ASSERT_EQ(result.status, Status::optimal) << seed;
        ASSERT_EQ(model.objective()->shown(*result.objective), least) << seed;
    }
    EXPECT_GT(raised, 30);
}

TEST(BoundSearch, BoundsAJobShopBetterThanBranchAndBound) {
    constexpr int size = 13;
    Random random(1);
    Model model;
    const Var makespan = model.int_var(0, 100 * size * size);
    std::vector<Tasks> machines(size);
    for (int job = 0; job < size; ++job) {
        std::vector<int> route(size);
        std::iota(route.begin(), route.end(), 0);
        Var ready = 0;
        for (int step = 0; step < size; ++step) {
            std::swap(route[step], route[step + random.below(size - step)]);
            const Var start = model.int_var(0, 100 * size * size);
            const Value duration = random.between(1, 99);
            machines[route[step]].push_back({start, duration});
            model.add(ready <= start);
            ready = start + duration;
        }
        model.add(ready <= makespan);
    }
    for (const Tasks& tasks : machines) model.add(no_overlap(tasks));
    model.minimize(makespan);

    const Options options;
    Collector collector(model, options, Goal::one);
    constexpr std::uint64_t work = 600'000;
    ASSERT_EQ(Learner(collector).run(work), Outcome::paused);
    const Value before = *collector.finish(false, {}).bound;
    ASSERT_EQ(make_bound_search(collector)->run(work), Outcome::paused);
    EXPECT_GT(*collector.finish(false, {}).bound, before + before / 100);
}

TEST(BoundSearch, PassesWithoutAnObjective) {
    const Model model;
    const Options options;
    Collector collector(model, options, Goal::one);
    EXPECT_EQ(make_bound_search(collector), nullptr);
}

}  // namespace
}  // namespace bezzel
