// The two local searches, each on its own.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/local/search.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/any_constraint.hpp"

namespace bezzel::local {
namespace {

Result alone(decltype(make_weighting) make, const Model& model, int turns = 10,
             std::uint64_t work = 100'000) {
    const Options options;
    Collector collector(model, options, Goal::one);
    const auto search = make(collector, 1, std::make_shared<const Wiring>(graph_of(model)));
    while (search && turns-- > 0 && search->run(work) == Outcome::paused) {
    }
    return collector.finish(false, {});
}

void expect_the_optimum(const Model& model) {
    const Value optimum = solve(model, {.solver = Solver::learn}).objective.value();
    EXPECT_LE(alone(make_weighting, model).objective.value(), optimum + optimum / 100);
    EXPECT_EQ(alone(make_search, model).objective, optimum);
    EXPECT_EQ(alone(make_annealing, model).objective, optimum);
}

TEST(LocalSearch, ReachesTheOptimumOfATightAssignment) {
    Random random(2);
    Model model;
    const Vars place = model.int_vars(14, 0, 2);
    for (int p = 0; p < 3; ++p)
        model.add(sum(14, [&](int i) { return random.between(5, 25) * Expr(place[i] == p); }) <=
                  60);
    const auto cost = [&](int) { return Var(random.between(10, 50)); };
    model.minimize(sum(14, [&](int i) { return element(make_vars(3, cost), place[i]); }));
    expect_the_optimum(model);
}

TEST(LocalSearch, ReadsTheAssignmentConstraint) {
    Random random(4);
    Model model;
    Placements placements(14);
    for (std::vector<Placement>& offered : placements) {
        for (int p = 0; p < 3; ++p)
            offered.push_back({p, random.between(10, 50), random.between(5, 25)});
    }
    const Var cost = model.int_var(0, 999);
    model.add(assignment(model.int_vars(14, 0, 2), placements, model.int_vars(3, 0, 60), cost));
    model.minimize(cost);
    expect_the_optimum(model);
}

/// Lessons in periods and rooms, with no room to spare. A course wants to keep to one room.
TEST(LocalSearch, FillsATimetableWithNoFreePlace) {
    constexpr int periods = 6, rooms = 4, lessons = 3;
    Model model;
    Vars places;
    Expr cost;
    for (int course = 0; course < periods * rooms / lessons; ++course) {
        const Vars period = model.int_vars(lessons, 0, periods - 1);
        const Vars room = model.int_vars(lessons, 0, rooms - 1);
        model.add(all_different(period));
        for (int i = 0; i < lessons; ++i) {
            places.push_back(model.define(period[i] * rooms + room[i]));
            cost += Expr(period[i] % 2 != course % 2);
        }
        cost += sum(rooms, [&](int r) { return count(room, r) >= 1; }) - 1;
    }
    model.add(all_different(places));
    model.minimize(cost);
    EXPECT_EQ(alone(make_annealing, model, 20).objective, 0);
}

TEST(LocalSearch, BringsDownTheLargestOfManyValues) {
    Random random(3);
    Model model;
    const Vars colors = model.int_vars(60, 1, 60);
    for (int a = 0; a < 60; ++a) {
        for (int b = 0; b < a; ++b) {  // five colours do, and the first five need them all
            if (a % 5 != b % 5 && (a < 5 || random.below(2) == 0))
                model.add(colors[a] != colors[b]);
        }
    }
    model.minimize(max(colors));
    EXPECT_EQ(alone(make_weighting, model).objective, 5);
}

TEST(LocalSearch, NoConstraintSwitchesItOff) {
    constexpr int size = 12;
    Model model;
    const Vars next = model.int_vars(size, 0, size - 1);
    const Vars word = model.int_vars(size, 0, 1);
    Tasks tasks;
    for (int i = 0; i < size; ++i) tasks.push_back({model.int_var(0, 30), 1 + i % 3});
    model.add(circuit(next));
    model.add(regular(word, {0, {{0, 1, 1}, {1, 1, 2}, {2, 0, 0}}, {0}}));
    model.add(no_overlap(tasks));
    model.add(cumulative(tasks, Vars(size, 2), 3));
    model.add(rule(next, [](Tuple v) { return v[0] + v[5] > 6; }));
    model.minimize(tasks[2].start + tasks[5].start);
    EXPECT_EQ(alone(make_weighting, model).objective, 3);
    EXPECT_EQ(alone(make_annealing, model, 40).objective, 3);
}

/// City-block distances, a little uneven, and a price for a node that is left out. One arc in
/// twenty is closed, but never that to the next.
Model tour_model(int size, bool may_skip, std::uint64_t seed) {
    Random random(seed);
    Model model;
    const Vars next = model.int_vars(size, 0, size - 1);
    model.add(may_skip ? subcircuit(next) : circuit(next));
    std::vector<Value> east(size), north(size);
    for (int i = 0; i < size; ++i) east[i] = random.below(100), north[i] = random.below(100);
    model.minimize(sum(size, [&](int from) {
        std::vector<Value> costs;
        for (int to = 0; to < size; ++to) {
            costs.push_back(to == from ? random.between(10, 60)
                                       : std::abs(east[from] - east[to]) +
                                             std::abs(north[from] - north[to]) + random.below(5));
            if (to != (from + 1) % size && random.below(20) == 0) model.add(next[from] != to);
        }
        return element(costs, next[from]);
    }));
    return model;
}

TEST(LocalSearch, ComesCloseToTheShortestTour) {
    for (int seed = 0; seed < 4; ++seed) {
        const Model model = tour_model(30, seed % 2 == 1, seed);
        const Value optimum = solve(model, {.solver = Solver::learn}).objective.value();
        EXPECT_LE(alone(make_annealing, model, 20).objective.value(), optimum + optimum / 30)
            << seed;
    }
}

TEST(LocalSearch, ComesFirstWhereThousandsMustDiffer) {
    Model model;
    const Vars x = model.int_vars(3000, 0, 2999);
    model.add(all_different(x));
    for (int i = 0; i < 3000; ++i) model.add(x[i] != i);
    const Result result = solve(model);
    EXPECT_TRUE(result.solution);
    EXPECT_EQ(result.stats.solver, "weighting");
}

TEST(LocalSearch, StartsFromTheHints) {
    Model model;
    const Vars code = model.int_vars(10, 0, 99);
    model.add(rule(code, [](Tuple v) { return std::ranges::count(v, 42) == 10; }));
    for (int i = 0; i < 9; ++i) model.hint(code[i], 42);
    model.hint(code[9], 41);
    EXPECT_TRUE(alone(make_weighting, model).solution);
}

TEST(LocalSearch, MostlyFindsTheOptimumOfTinyModelsOfEveryKind) {
    int tried = 0, missed = 0;
    for (int seed = 0; seed < 4 * bezzel::testing::AnyConstraints::kinds; ++seed) {
        bezzel::testing::AnyConstraints any(seed, 5);
        any.model.add(any.posed(seed % bezzel::testing::AnyConstraints::kinds));
        any.model.minimize(sum(5, [&](int i) { return any.number(-3, 3) * any.vars[i]; }));
        const std::optional<Value> optimum = solve(any.model, {.solver = Solver::store}).objective;
        for (const auto make : {make_weighting, make_annealing}) {
            ++tried;
            missed += alone(make, any.model, 2, 15'000).objective == optimum ? 0 : 1;
        }
    }
    EXPECT_LT(missed, tried / 10);
}

}  // namespace
}  // namespace bezzel::local
