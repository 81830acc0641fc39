#include <bezzel/solvers/cores/core_search.hpp>

#include "support/harness.hpp"
#include "support/random_model.hpp"

namespace bezzel {
namespace {

/// Runs the core-guided search alone, from the worst solution. No bound may pass `best_cost`.
Result by_cores(const Model& model, const std::vector<Value>& start, Value best_cost) {
    const Options options{.on_progress = [&](const Progress& news) {
        EXPECT_LE(model.objective()->shown(*news.bound), best_cost);
    }};
    Collector collector(model, options, Goal::one);
    const std::unique_ptr<Search> search = make_core_search(collector);
    if (!search) return solve(model);
    EXPECT_EQ(search->run(1000), Outcome::paused);
    collector.offer(start);
    const Outcome outcome = search->run(50'000'000);
    return collector.finish(outcome == Outcome::exhausted, search->stats());
}

TEST(CoreSearch, AgreesWithBruteForce) {
    int searched = 0;
    for (int seed = 0; seed < 80 * testing::test_effort(); ++seed) {
        testing::RandomModel made(seed, 5, 2, seed % 4 == 0 ? 3 : 1);
        Model& model = made.model;
        const auto solutions = testing::brute_force(model);
        if (solutions.empty()) continue;

        Random random(seed);
        const Expr goal = seed % 2 == 0 ? made.expr() + 7 : Expr();
        std::vector<std::pair<Constraint, Value>> wishes;
        for (int i = 0; i < 12; ++i) {
            wishes.emplace_back(!made.constraint(1), seed % 3 == 0 ? 1 : random.between(1, 40));
            model.prefer(wishes.back().first, wishes.back().second);
        }
        model.maximize(-goal);
        const auto cost_of = [&](const testing::Assignment& values) {
            const auto at = [&](Var x) { return x.from_raw(values[x.index()]); };
            Value cost = goal.constant();
            for (const auto& [factor, x] : goal.terms()) cost += factor * at(x);
            for (const auto& [wish, weight] : wishes) {
                std::vector<Value> tuple;
                std::ranges::transform(wish->scope(), std::back_inserter(tuple), at);
                cost += wish->check(tuple) ? 0 : weight;
            }
            return cost;
        };
        const auto [best, worst] = std::ranges::minmax(solutions, {}, cost_of);
        Model at_worst = model;
        for (const Var x : made.vars) at_worst.add(x == worst[x.index()]);
        const Solution start = *solve(at_worst, {Solver::store}).solution;

        const Result result =
            by_cores(model, {start.values().begin(), start.values().end()}, cost_of(best));
        ASSERT_EQ(result.status, Status::optimal) << seed;
        ASSERT_EQ(result.objective, -cost_of(best)) << seed;
        searched += result.stats.solver == "cores" ? 1 : 0;
    }
    EXPECT_GT(searched, 40);
}

/// Each group of five events has four slots, so one pair in each must clash. Branch and bound would
/// try every way of sharing the clashes out among the groups.
TEST(CoreSearch, ProvesASumOfManyPenalties) {
    constexpr int groups = 30;
    Model model;
    Value least = 0;
    Vars slots;
    for (int group = 0; group < groups; ++group) {
        const Vars slot = model.int_vars(5, 0, 3);
        slots.insert(slots.end(), slot.begin(), slot.end());
        const Value weight = 1 + group % 7;
        least += weight;
        for (int i = 0; i < 5; ++i) {
            for (int j = 0; j < i; ++j) model.prefer(slot[i] != slot[j], weight + j);
        }
    }
    Model at_worst = model;
    for (const Var x : slots) at_worst.add(x == 0);
    const Solution start = *solve(at_worst).solution;
    const Result result = by_cores(model, {start.values().begin(), start.values().end()}, least);
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, least);
    EXPECT_EQ(result.stats.solver, "cores");
}

TEST(CoreSearch, TakesLongStepsOnWideTerms) {
    Model model;
    const Vars late = model.int_vars(6, 0, 4'000'000'000);
    for (int i = 0; i < 6; i += 2)
        model.add(late[i] >= 1'000'000'007 || late[i + 1] >= 900'000'011);
    model.minimize(sum(late));
    std::vector<Value> start(model.variable_count(), 4'000'000'000);
    start.front() = 0;
    start.back() *= 6;
    const Result result = by_cores(model, start, 2'700'000'033);
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, 2'700'000'033);
}

}  // namespace
}  // namespace bezzel
