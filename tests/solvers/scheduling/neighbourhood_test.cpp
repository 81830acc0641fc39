#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/solvers/local/neighbourhood_search.hpp>
#include <bezzel/solvers/local/neighbourhoods.hpp>
#include <bezzel/solvers/local/task_order.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {
namespace {

/// Starts from the first solution of a search that goes for large values.
void expect_to_reach_the_optimum(const Model& model) {
    const Result poor =
        solve(model, {.solver = Solver::store, .values = ValueOrder::max, .limit = 1});
    const Value optimum = *solve(model).objective;
    ASSERT_GT(poor.objective, optimum);

    const Options options;
    Collector collector(model, options, Goal::one);
    const auto search = make_neighbourhood_search(collector, 1);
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

TEST(Neighbourhoods, StayStoppedOnceTheyHaveStopped) {
    const Options options;
    Model model;  // propagation leaves nothing to decide
    const Var x = model.int_var(0, 9);
    model.add(x == 4);
    model.minimize(x);
    Collector collector(model, options, Goal::one);
    collector.offer(std::vector<Value>{0, 4});
    const auto search = make_neighbourhood_search(collector, 1);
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
        for (const auto& [first, second] : orderings_to_keep(
                 dynamic_cast<const Resource&>(*resource), one.solution->values(), none_free))
            ordered.add(first <= second);
        EXPECT_EQ(ordered.violation(one.solution->values()), std::nullopt);
        solve_all(ordered, [&](const Solution& slid) {
            EXPECT_EQ(model.violation(slid.values()), std::nullopt);
        });
    }
}

TEST(Neighbourhoods, EachKindFreesAboutItsShare) {
    Model model;
    const Vars xs = model.int_vars(40, 0, 3);
    std::vector<int> decisions;
    std::vector<Value> best{0};
    for (int i = 0; i < 40; ++i) {
        decisions.push_back(xs[i].index());
        best.push_back(i % 4);
        if (i % 2 == 1) model.add(xs[i - 1] != xs[i]);
        if (i % 2 == 1) model.group({xs[i - 1], xs[i]});
    }
    Random random(4);
    for (const std::vector<int>& starts : {std::vector<int>(), decisions}) {
        Neighbourhoods neighbourhoods(model, decisions, starts);
        for (const auto kind : neighbourhoods.kinds()) {
            const auto freed =
                std::ranges::count(neighbourhoods.choose(kind, 0.25, best, random), true);
            EXPECT_TRUE(freed >= 10 && freed < 20) << static_cast<int>(kind) << " frees " << freed;
        }
    }
}

}  // namespace
}  // namespace bezzel
