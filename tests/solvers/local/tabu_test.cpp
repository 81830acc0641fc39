// The tabu search for models in which variables must differ.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/local/search.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::local {
namespace {

Result by_tabu(const Model& model, int turns) {
    const Options options;
    Collector collector(model, options, Goal::one);
    const auto search = make_tabu_search(collector, 1);
    Outcome outcome = search ? Outcome::paused : Outcome::stopped;
    while (outcome == Outcome::paused && turns-- > 0) outcome = search->run(20'000);
    return collector.finish(outcome == Outcome::exhausted, {});
}

/// Five colours do, and the first five vertices need them all.
Vars add_planted_graph(Model& model, Value most) {
    Random random(1);
    Vars colors = model.int_vars(100, 1, most);
    for (int a = 0; a < 100; ++a) {
        for (int b = 0; b < a; ++b) {
            if (a % 5 != b % 5 && (a < 5 || random.below(4) == 0))
                model.add(colors[a] != colors[b]);
        }
    }
    return colors;
}

TEST(Tabu, ColoursWithTheFewestAndProvesItByAClique) {
    Model model;
    model.minimize(max(add_planted_graph(model, 1'000'000)));
    const Result result = by_tabu(model, 100);
    EXPECT_EQ(result.objective, 5);
    EXPECT_EQ(result.status, Status::optimal);
}

TEST(Tabu, ACliqueThatTheDomainsFixStaysPut) {
    Model model;
    const Vars colors = add_planted_graph(model, 9);
    for (int i = 0; i < 9; ++i) model.add(colors[i] <= i + 1);
    model.minimize(max(colors));
    EXPECT_EQ(by_tabu(model, 20).objective, 5);
}

TEST(Tabu, KeepsSideConstraintsThatNeedMoreColours) {
    Model model;
    const Vars colors = add_planted_graph(model, 20);
    const Var spare = model.int_var(0, 1000);
    for (int color = 1; color <= 20; ++color) model.add(count(colors, color) <= 10);
    model.add(colors[7] + colors[8] <= spare && spare <= 4);
    model.add(rule(colors, [](Tuple values) { return values[0] > values[99]; }));
    model.minimize(max(colors));
    const Result result = by_tabu(model, 200);
    EXPECT_EQ(result.objective, 10);
    EXPECT_NE(result.status, Status::optimal);
}

TEST(Tabu, CompletesALatinSquare) {
    constexpr int size = 12;
    Model model;
    const Vars cells = model.int_vars(size * size, 1, size);
    for (int i = 0; i < size; ++i) {
        model.add(all_different(make_vars(size, [&](int j) { return cells[i * size + j]; })));
        model.add(all_different(make_vars(size, [&](int j) { return cells[j * size + i]; })));
        model.add(cells[i * size + i] == 1 + 2 * i % size);
    }
    EXPECT_TRUE(by_tabu(model, 100).solution);
}

TEST(Tabu, PassesOnOtherShapes) {
    Model model;
    const Vars rows = model.int_vars(6, 0, 5);
    model.add(all_different(rows));
    model.add(all_different(make_vars(6, [&](int i) { return rows[i] + i; })));
    const Options options;
    Collector collector(model, options, Goal::one);
    EXPECT_EQ(make_tabu_search(collector, 1), nullptr);
}

TEST(Tabu, ClaimsNoMoreThanIsTrueOfRandomLists) {
    int solved = 0, proved = 0;
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        Model model;
        const Vars colors = make_vars(6, [&](int) {
            return model.int_var(Domain::of({random.between(-2, 1), random.between(-1, 3), 2, 4}));
        });
        for (int a = 0; a < 6; ++a) {
            for (int b = 0; b < a; ++b) {
                if (random.below(4) != 0)
                    model.add(colors[a] + (random.below(12) == 0 ? 1 : 0) != colors[b]);
            }
        }
        const Var highest = model.int_var(-9, 9);
        for (int i = 0; i < 4; ++i) model.add(colors[i] + random.between(0, 1) <= highest);
        model.minimize(highest);
        const Result found = by_tabu(model, 1), best = solve(model, {.solver = Solver::store});
        if (!found.solution) {
            EXPECT_NE(found.status, Status::unsatisfiable) << seed;
            continue;
        }
        EXPECT_LE(found.bound.value_or(-9), best.objective.value()) << seed;
        solved += found.objective == best.objective ? 1 : 0;
        proved += found.status == Status::optimal ? 1 : 0;
    }
    EXPECT_GT(solved, 80);
    EXPECT_GT(proved, 3);
}

}  // namespace
}  // namespace bezzel::local
