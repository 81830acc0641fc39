#include <gtest/gtest.h>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {
namespace {

/// The first of the open variables with the fewest values, found by looking at them all.
std::optional<int> fewest_values(const Store& store, const Vars& vars) {
    std::optional<Var> best;
    for (const Var x : vars) {
        if (!store.fixed(x) && (!best || store.size(x) < store.size(*best))) best = x;
    }
    return best ? std::optional(best->index()) : std::nullopt;
}

TEST(Ordering, MrvIsExactOnLongPhasesThroughBacktrackingAndChangesAtTheRoot) {
    constexpr int count = 700;
    Random random(7);
    Model model;
    const Vars x = model.int_vars(count, 0, 8);
    for (int i = 0; i < 2 * count; ++i) {
        const int a = random.below(count);
        model.add(x[a] != x[(a + 1 + random.below(count - 1)) % count]);
    }
    const Vars early(x.begin(), x.begin() + 300);
    model.branch_on(early, VarOrder::mrv);
    const Options options;
    const Collector collector(model, options, Goal::one);
    Engine engine(model);
    Store& store = engine.store();
    ASSERT_TRUE(engine.propagate());
    Brancher brancher(engine, collector);

    for (int step = 0; step < 6000; ++step) {
        const std::optional<Decision> decision = brancher.next();
        const auto in_phase = fewest_values(store, early);
        ASSERT_EQ(decision ? std::optional(decision->atom.index()) : std::nullopt,
                  in_phase ? in_phase : fewest_values(store, x));
        if (!decision || !engine.decide(decision->atom) || random.below(400) == 0) {
            store.backtrack_to(random.below(3) == 0 ? 0 : random.below(store.level()));
        }
        // A change that the brancher did not ask for, on the level that it has seen already.
        const Var other = x[random.below(count)];
        if (store.size(other) > 6) {
            ASSERT_TRUE(store.remove(other, random.below(9)) && engine.propagate());
        }
    }
}

TEST(Ordering, TermsOfTheObjectiveStartAtTheirCheapEnd) {
    Model model;
    const Vars x = model.int_vars(50, 0, 9);
    model.maximize(sum(50, [&](int i) { return (i % 2 == 0 ? 2 : -3) * x[i]; }));
    const Result result = solve(model, {.solver = Solver::store});
    EXPECT_EQ(result.objective, 25 * 2 * 9);
    EXPECT_EQ(result.count, 1U);
}

}  // namespace
}  // namespace bezzel
