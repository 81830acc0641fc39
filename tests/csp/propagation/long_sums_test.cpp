// The two ways in which the engine saves room on sums: shared subtotals, and products of Booleans.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {
namespace {

/// Each solution is checked against the definitions as it is listed.
Count listed_by_plain_search(const Model& model) {
    const Options options;
    Collector collector(model, options, Goal::all);
    DepthFirst search(collector);
    EXPECT_EQ(search.run(unlimited_work), Outcome::exhausted);
    return collector.finish(true, {}).count;
}

TEST(QuadraticSum, FindsTheSolutionsOfBruteForce) {
    constexpr int n = 7;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        Model model;
        const BoolVars x = model.bool_vars(n);
        const auto literal = [&] {
            const BoolVar b = x[random.below(n)];
            return random.below(3) == 0 ? !b : b;
        };
        for (int rows = 0; rows < 2; ++rows) {
            Expr total = random.between(-2, 2) * literal();
            for (auto i = random.between(1, seed % 10 == 0 ? 70 : 6); i > 0; --i) {
                const BoolVar first = literal();
                total.add(random.between(-3, 3), first * literal());
            }
            const Value bound = random.between(-2, 2);
            model.add(random.below(2) == 0 ? total <= bound : total == bound);
        }
        if (seed % 4 == 0) model.add(literal());
        Count expected = 0;
        for (int bits = 0; bits < 1 << n; ++bits) {
            std::vector<Value> values(n + 1);
            for (int i = 0; i < n; ++i) values[i + 1] = bits >> i & 1;
            if (!model.violation(values)) ++expected;
        }
        ASSERT_EQ(listed_by_plain_search(model), expected) << "seed " << seed;
    }
}

TEST(Subtotals, RunningTotalsWatchFewVariables) {
    constexpr int n = 1500;
    Model model;
    Expr total;
    for (const Var x : model.int_vars(n, 0, 9)) {
        total += x;
        model.add(total >= 3 * x.index());
    }
    Engine engine(model);
    const std::uint64_t before = engine.work();
    ASSERT_TRUE(engine.propagate());
    EXPECT_GT(engine.store().variable_count(), model.variable_count());
    // Starting a propagator is charged an eighth of its variables, of which the sums name n^2 / 2.
    EXPECT_LT(engine.work() - before, n * n / 2 / 8 / 2);
}

TEST(Subtotals, SlidingWindowsKeepTheirSolutions) {
    // With exactly one in each window, the first window's choice repeats itself.
    constexpr int width = 250;
    Model model;
    const BoolVars x = model.bool_vars(width + 40);
    for (int first = 0; first <= 40; ++first) {
        const Expr window = sum(width, [&](int i) { return 6 * x[first + i]; });
        model.add(first % 2 == 0 ? window == 6 : 6 == window);
    }
    ASSERT_GT(Engine(model).store().variable_count(), model.variable_count());
    EXPECT_EQ(listed_by_plain_search(model), width);
}

}  // namespace
}  // namespace bezzel
