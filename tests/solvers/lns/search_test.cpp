#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/lns/narrowing.hpp>
#include <bezzel/solvers/lns/search.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::lns {
namespace {

/// Starts from the first solution of a search that goes for large values.
void expect_to_reach_the_optimum(const Model& model) {
    const Result poor =
        solve(model, {.solver = Solver::store, .values = ValueOrder::max, .limit = 1});
    const Value optimum = *solve(model).objective;
    ASSERT_GT(poor.objective, optimum);

    const Options options;
    Collector collector(model, options, Goal::one);
    const auto search = make_search(collector, 1);
    EXPECT_EQ(search->run(1000), Outcome::paused) << "it waits for a solution";
    collector.offer(poor.solution->values());
    for (int turn = 0; turn < 200 && collector.cutoff() >= optimum; ++turn)
        ASSERT_NE(search->run(50'000), Outcome::exhausted);
    EXPECT_EQ(collector.cutoff() + 1, optimum);
    EXPECT_EQ(collector.finish(false, {}).status, Status::solved);
}

TEST(Neighbourhoods, ImproveAnAssignmentWhoseCostsFollowFromIt) {
    Random random(1);
    Model model;
    const Vars place = model.int_vars(10, 0, 9);
    model.add(all_different(place));
    Expr total;
    for (const Var x : place) {
        const Var cost = model.int_var(0, 99);
        model.add(is_element(cost, make_vars(10, [&](int) { return Var(random.below(100)); }), x));
        total += model.define(2 * cost);
        model.group({x, place[random.below(10)]});
    }
    model.minimize(total);
    expect_to_reach_the_optimum(model);
}

TEST(Neighbourhoods, ImproveAmountsThatAllHaveAPrice) {
    Random random(3);
    Model model;
    const Vars bought = model.int_vars(12, 0, 9);
    for (int i = 0; i < 12; ++i) model.add(bought[i] + 2 * bought[(i + 1) % 12] >= 7);
    model.minimize(sum(12, [&](int i) { return random.between(1, 9) * bought[i]; }));
    expect_to_reach_the_optimum(model);
}

TEST(Neighbourhoods, ShortenASchedule) {
    Random random(2);
    Model model;
    Tasks tasks;
    std::vector<Value> demands;
    for (int i = 0; i < 12; ++i) {
        tasks.push_back({model.int_var(0, 200), random.between(1, 9)});
        demands.push_back(random.between(1, 4));
        if (i >= 3) model.add(precedes(tasks[i - 3], tasks[i]));
    }
    model.add(cumulative(tasks, demands, 5));
    const Var makespan = model.int_var(0, 210);
    for (const Task& task : tasks) model.add(task.end() <= makespan);
    model.minimize(makespan);
    expect_to_reach_the_optimum(model);
}

TEST(Neighbourhoods, ShortenATour) {
    Random random(5);
    Model model;
    const Vars next = model.int_vars(14, 0, 13);
    model.add(circuit(next));
    model.minimize(sum(14, [&](int i) {
        return element(make_vars(14, [&](int) { return Var(random.below(100)); }), next[i]);
    }));
    expect_to_reach_the_optimum(model);
}

TEST(Neighbourhoods, KeepTheOrderOfPairsThatAreInNoResource) {
    Random random(6);
    Model model;
    Tasks tasks;
    for (int i = 0; i < 7; ++i) {
        tasks.push_back({model.int_var(0, 150), random.between(1, 9)});
        for (int j = 0; j < i; ++j)
            model.add(precedes(tasks[i], tasks[j], random.below(4)) ||
                      precedes(tasks[j], tasks[i]));
    }
    model.minimize(sum(7, [&](int i) { return random.between(1, 5) * tasks[i].start; }));
    expect_to_reach_the_optimum(model);
}

TEST(Neighbourhoods, WorkWithAUsersOwnRules) {
    Model model;
    const Vars xs = model.int_vars(8, 0, 9);
    for (int i = 1; i < 8; ++i)
        model.add(rule([](Value a, Value b) { return (a + 2 * b) % 3 == 1; }, xs[i - 1], xs[i]));
    model.minimize(sum(xs));
    expect_to_reach_the_optimum(model);
}

/// Every solution of a part must be one of the whole, and none within the domains may be lost.
TEST(Neighbourhoods, APartHasJustTheSolutionsWithinItsDomains) {
    Random random(7);
    for (int round = 0; round < 60; ++round) {
        Model model;
        const Vars xs = model.int_vars(5, 0, 3);
        const auto any = [&] { return xs[random.below(5)]; };
        model.add(any() + 2 * any() <= random.between(3, 9));
        model.add(implies(any() >= 2, any() != any() + 1));
        model.add(any() == 1 || any() >= 2 || any() - any() == 1);
        model.add(all_different({xs[0], xs[2], xs[4]}));
        model.minimize(sum(xs) + model.as_bool(any() < any()));
        const std::vector<Atom> kept{any() == random.below(4), any() != 1, any() <= 2};
        Model narrowed = model;
        for (const Atom atom : kept) narrowed.add(atom);
        const Result best = solve(narrowed, {.solver = Solver::store});
        if (!best.solution) continue;

        Engine engine(model);
        for (const Atom atom : kept) ASSERT_TRUE(engine.store().enforce(atom));
        ASSERT_TRUE(engine.propagate());
        const Part part(model, incidence_of(model), engine.store(), best.solution->values(), {},
                        round % 2 == 0);
        solve_all(part.model(), {.solver = Solver::store}, [&](const Solution& one) {
            EXPECT_EQ(narrowed.violation(part.widened(one.values())), std::nullopt) << round;
        });
        EXPECT_EQ(solve(part.model(), {.solver = Solver::store}).objective, best.objective)
            << round;
    }
}

TEST(Neighbourhoods, WhatStandsInTheWayOfAGainIsSetFree) {
    Model model;
    const Vars xs = model.int_vars(40, 0, 9);
    model.minimize(max(xs));
    for (int i = 0; i < 40; ++i) model.hint(xs[i], i % 10);
    const Options options;
    Collector collector(model, options, Goal::one);
    collector.offer(solve(model, {.solver = Solver::store, .limit = 1}).solution->values());
    ASSERT_EQ(collector.cutoff(), 8);
    Random random(1);
    Narrower narrower(collector, random);
    const std::optional<Part> part = narrower.part_around(
        collector.best(), {&narrower.layers()[0], Neighbourhoods::Kind::scattered, 0.01, 8, false});
    ASSERT_TRUE(part);
    EXPECT_EQ(solve(part->model()).status, Status::optimal);
}

TEST(Neighbourhoods, StayStoppedOnceTheyHaveStopped) {
    const Options options;
    Model model;  // propagation leaves nothing to decide
    const Var x = model.int_var(0, 9);
    model.add(x == 4);
    model.minimize(x);
    Collector collector(model, options, Goal::one);
    collector.offer(std::vector<Value>{0, 4});
    const auto search = make_search(collector, 1);
    for (int turn = 0; turn < 3; ++turn) EXPECT_EQ(search->run(1000), Outcome::stopped);
}

TEST(Neighbourhoods, TheOrderThatIsKeptEnforcesTheCapacity) {
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        Model model;
        Tasks tasks;
        Vars demands;
        for (int i = 0; i < 4; ++i) {
            tasks.push_back({model.int_var(0, 6), random.between(1, 2)});
            demands.emplace_back(random.between(1, 3));
        }
        Model ordered = model;
        const Constraint resource = cumulative(tasks, demands, 4);
        model.add(resource);
        const Result one = solve(
            model, {.solver = Solver::store, .values = ValueOrder::random, .seed = random.next()});
        const std::vector<bool> none_free(model.variable_count());
        for (const auto& [first, second] :
             orderings_to_keep(resource->as<Resource>(), one.solution->values(), none_free))
            ordered.add(first <= second);
        EXPECT_EQ(ordered.violation(one.solution->values()), std::nullopt);
        solve_all(ordered, [&](const Solution& slid) {
            EXPECT_EQ(model.violation(slid.values()), std::nullopt);
        });
    }
}

TEST(Neighbourhoods, EachKindChoosesAsManyAsAsked) {
    Model model;
    const Vars next = model.int_vars(40, 0, 39);
    model.add(circuit(next));
    std::vector<int> decisions;
    for (int i = 0; i < 40; ++i) {
        decisions.push_back(next[i].index());
        if (i % 2 == 1) model.group({next[i - 1], next[i]});
    }
    model.minimize(next[0] + 2 * next[1]);
    const Result one = solve(model, {.solver = Solver::store, .limit = 1});
    Random random(4);
    const Incidence incidence = incidence_of(model);
    Neighbourhoods neighbourhoods(model, incidence, decisions, random);
    for (std::size_t kind = 0; kind < Neighbourhoods::kinds; ++kind) {
        for (const std::size_t count : {1, 10, 40}) {
            std::vector<int> chosen = neighbourhoods.choose(
                static_cast<Neighbourhoods::Kind>(kind), decisions, count, one.solution->values());
            std::ranges::sort(chosen);
            EXPECT_EQ(chosen.size(), count) << kind;
            EXPECT_TRUE(std::ranges::includes(decisions, chosen)) << kind;
        }
    }
}

}  // namespace
}  // namespace bezzel::lns
