#include <gtest/gtest.h>

#include <bezzel/solvers/solve.hpp>

#include "support/brute_force.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

class RandomModels : public ::testing::TestWithParam<Solver> {
protected:
    static Options options_for(std::uint64_t seed) {
        return {.solver = GetParam(),
                .order = static_cast<VarOrder>(seed % 11),
                .values = static_cast<ValueOrder>(seed % 8),
                .seed = seed};
    }
};

TEST_P(RandomModels, ListExactlyWhatBruteForceFinds) {
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const RandomModel random(seed, 5, 1 + static_cast<int>(seed % 6), seed % 7 == 0 ? 5000 : 1);
        std::set<Assignment> found;
        const Result result = solve_all(random.model, options_for(seed), [&](const Solution& s) {
            found.emplace(s.values().begin(), s.values().end());
        });
        ASSERT_EQ(found, brute_force(random.model)) << "seed " << seed;
        ASSERT_TRUE(result.count == found.size()) << "seed " << seed;
        ASSERT_EQ(result.status, Status::complete);
    }
}

TEST_P(RandomModels, CountEachProjectionOnce) {
    for (std::uint64_t seed = 1000; seed < 1200; ++seed) {
        RandomModel random(seed, 5, 4);
        random.model.project_on({random.vars[1], -random.vars[3]});
        std::set<std::pair<Value, Value>> expected;
        for (const Assignment& values : brute_force(random.model))
            expected.emplace(values[2], values[4]);
        ASSERT_TRUE(count_solutions(random.model, options_for(seed)).count == expected.size())
            << "seed " << seed;
    }
}

TEST_P(RandomModels, ProveTheOptimumThatBruteForceFinds) {
    for (std::uint64_t seed = 2000; seed < 2300; ++seed) {
        RandomModel random(seed, 6, 8);
        const Expr goal = random.expr();
        std::optional<Value> best;
        for (const Assignment& values : brute_force(random.model)) {
            Value total = 0;
            for (const auto& [coefficient, x] : goal.terms())
                total += coefficient * x.from_raw(values[x.index()]);
            best = std::max(best.value_or(total), total);
        }
        random.model.maximize(goal);
        random.model.hint(random.view(), 1);
        const Result result = solve(random.model, options_for(seed));
        ASSERT_EQ(result.status, best ? Status::optimal : Status::unsatisfiable) << "seed " << seed;
        ASSERT_EQ(result.objective, best) << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Kernel, RandomModels,
                         ::testing::Values(Solver::store, Solver::learn, Solver::automatic));

// Too large for brute force, and so large enough for long chains of reasons.
TEST(Learning, CountsWhatPlainSearchCounts) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        RandomModel random(seed, 12, 30);
        random.model.project_on({random.vars.begin(), random.vars.begin() + 5});
        const Result plain = count_solutions(random.model, {.solver = Solver::store});
        const Result learnt =
            count_solutions(random.model, {.solver = Solver::learn, .clause_memory = seed * 100});
        ASSERT_TRUE(plain.count == learnt.count) << "seed " << seed;
    }
}

}  // namespace
}  // namespace bezzel::testing
