#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {
namespace {

/// More pigeons than holes, said pair by pair so that no propagator sees through it.
/// As lambdas, so that no solver can refute it by counting.
Model pigeonhole(int holes) {
    Model model;
    const Vars pigeons = model.int_vars(holes + 1, 1, holes);
    for (int i = 0; i <= holes; ++i) {
        for (int j = 0; j < i; ++j)
            model.add(rule(std::not_equal_to<Value>(), pigeons[i], pigeons[j]));
    }
    return model;
}

/// Jobs on one machine, for the least weighted sum of starts. Smith's rule gives the optimum.
struct OneMachine {
    OneMachine(int jobs, std::uint64_t seed) {
        Random random(seed);
        const Vars starts = model.int_vars(jobs, 0, 20 * jobs);
        std::vector<std::pair<Value, Value>> lengths_and_weights;
        Expr total;
        for (int i = 0; i < jobs; ++i) {
            const auto [length, weight] =
                lengths_and_weights.emplace_back(random.between(1, 20), random.between(1, 9));
            total += weight * starts[i];
            for (int j = 0; j < i; ++j)
                model.add(starts[i] + length <= starts[j] ||
                          starts[j] + lengths_and_weights[j].first <= starts[i]);
        }
        model.minimize(total);
        std::ranges::sort(lengths_and_weights,
                          [](auto a, auto b) { return a.first * b.second < b.first * a.second; });
        Value now = 0;
        for (const auto& [length, weight] : lengths_and_weights)
            optimum += weight * std::exchange(now, now + length);
    }

    Model model;
    Value optimum = 0;
};

TEST(Portfolio, ProvesTheOptimumOnAnyNumberOfThreads) {
    for (const int threads : {1, 2, 4}) {
        const OneMachine problem(8, threads);
        const Result result = solve(problem.model, {.threads = threads});
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, problem.optimum);
    }
}

TEST(Portfolio, ProvesThatThereIsNoSolutionOnThreads) {
    EXPECT_EQ(solve(pigeonhole(7), {.solver = Solver::learn, .threads = 3}).status,
              Status::unsatisfiable);
}

TEST(Portfolio, PassesOnAnExceptionFromAnyThread) {
    OneMachine problem(30, 1);
    problem.model.add_heuristic(
        [](Collector& /*collector*/, std::uint64_t seed) -> std::unique_ptr<Search> {
            if (seed != Options().seed) throw std::range_error("from another thread");
            return nullptr;
        });
    EXPECT_THROW(solve(problem.model, {.threads = 2}), std::range_error);
}

TEST(Search, ClaimsNothingWhenCutShort) {
    for (const Solver solver : {Solver::automatic, Solver::store, Solver::learn}) {
        EXPECT_EQ(solve(pigeonhole(30), {.solver = solver, .time_limit = 0.02}).status,
                  Status::unknown);
        EXPECT_EQ(count_solutions(pigeonhole(30), {.solver = solver, .time_limit = 0.02}).status,
                  Status::unknown);
        const OneMachine problem(20, 1);
        const Result result = solve(problem.model, {.solver = solver, .limit = 1});
        EXPECT_EQ(result.status, Status::solved);
        EXPECT_LE(result.bound, problem.optimum);
    }
}

TEST(Search, TriesTheHintFirst) {
    Model model;
    const Vars x = model.int_vars(4, 0, 50);
    model.add(all_different(x));
    const std::vector<Value> start{17, 3, 42, 8};
    for (int i = 0; i < 4; ++i) model.hint(x[i], start[i]);
    for (const Solver solver : {Solver::automatic, Solver::csp, Solver::learn}) {
        const Result result = solve(model, {.solver = solver});
        EXPECT_EQ(result.solution.value()[x], start);
    }
}

TEST(Search, RefutesACycleOfPrecedencesWithoutCreeping) {
    Model model;
    const Vars x = model.int_vars(3, 0, 1'000'000'000'000);
    model.add(x[0] < x[1] && x[1] <= x[2]);
    const BoolVar long_way = model.bool_var();
    model.add(implies(long_way, x[2] <= x[0]) && (long_way || x[1] <= x[0]));
    for (const Solver solver : {Solver::store, Solver::learn}) {
        const Result result = solve(model, {.solver = solver});
        EXPECT_EQ(result.status, Status::unsatisfiable);
        EXPECT_LT(result.stats.propagations, 1000U);
    }
}

TEST(Learning, NamesTheAssumptionsThatClash) {
    Model model;
    const Vars x = model.int_vars(4, 0, 9);
    model.add(x[0] + x[2] <= x[3]);
    const Options options;
    Collector collector(model, options, Goal::one);
    Learner learner(collector);
    learner.assume({x[0] >= 4, x[1] == 2, x[2] >= 4, x[3] <= 7});
    ASSERT_EQ(learner.run(unlimited_work), Outcome::exhausted);
    EXPECT_EQ(learner.core(), (std::vector{3, 2, 0}));

    learner.assume({x[0] >= 4, x[3] <= 7});
    learner.run(unlimited_work);
    EXPECT_TRUE(collector.has_solution());
}

}  // namespace
}  // namespace bezzel
