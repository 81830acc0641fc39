#include <gtest/gtest.h>

#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>

#include "support/errors.hpp"
#include "support/harness.hpp"

namespace bezzel::testing {
namespace {

/// Few tasks, with every liberty: durations that vary or are zero, and tasks that may be absent.
Tasks draw_free_tasks(Draw& d) {
    Tasks tasks;
    for (int count = d.size(0, 4); count > 0; --count) {
        const Var duration = d.chance(2) ? d.var(0, 2) : Var(d.number(0, 3));
        const BoolVar present(d.chance(3) ? d.var(0, 1) : Var(1));
        tasks.push_back({d.var(-1, 3), duration, present});
    }
    return tasks;
}

/// More tasks, in windows of their own, so that reasoning about sets has something to find.
Tasks draw_plain_tasks(Draw& d) {
    Tasks tasks;
    for (int count = d.size(3, 5); count > 0; --count) {
        const Value first = d.number(0, 5);
        const Value duration = d.number(1, 3);
        tasks.push_back({d.var(first, first + d.number(1, 6)), duration});
    }
    return tasks;
}

TEST(Resources, Precedes) {
    test_constraint([](Draw& d) {
        const Task first{d.var(-2, 2), d.var(0, 2), BoolVar(d.var(0, 1))};
        const Task second{d.var(-2, 4), 1, BoolVar(d.var(0, 1))};
        return precedes(first, second, d.number(-2, 2));
    });
}

TEST(Resources, NoOverlap) {
    test_constraint([](Draw& d) { return no_overlap(draw_free_tasks(d)); });
    test_constraint([](Draw& d) { return no_overlap(draw_plain_tasks(d)); });
}

TEST(Resources, NoOverlapStrict) {
    test_constraint([](Draw& d) { return no_overlap_strict(draw_free_tasks(d)); });
}

TEST(Resources, CumulativeWithEverythingVariable) {
    test_constraint([](Draw& d) {
        const Var capacity = d.chance(2) ? d.var(-1, 3) : Var(d.number(0, 3));
        const Vars varied = d.vars(2, 0, 2);
        const Tasks tasks = draw_free_tasks(d);
        const auto demand = [&](int i) { return i < 2 ? varied[i] : Var(d.number(0, 3)); };
        return cumulative(tasks, make_vars(static_cast<int>(tasks.size()), demand), capacity);
    });
}

TEST(Resources, CumulativeWithPlainTasks) {
    test_constraint([](Draw& d) {
        const Tasks tasks = draw_plain_tasks(d);
        const std::vector<Value> demands = d.numbers(static_cast<int>(tasks.size()), 1, 3);
        return cumulative(tasks, demands, d.number(3, 5));
    });
}

TEST(Resources, AShortTaskJumpsOverALongOne) {
    test_constraint([](Draw& d) {
        const Tasks tasks{{d.var(0, 2), 12}, {d.var(1, 3), 11}, {d.var(0, 16), d.var(0, 2)}};
        return cumulative(tasks, {1, 1, 1}, 2);
    });
    Model model;
    const Var start = model.int_var(0, 2'000'000'000);
    model.add(cumulative({{0, 1'000'000'000}, {0, 1'000'000'000}, {start, 1}}, {1, 1, 1}, 2));
    model.minimize(start);
    const Result result = solve(model, {.solver = Solver::learn});
    EXPECT_EQ(result.objective, 1'000'000'000);
    EXPECT_LT(result.stats.propagations, 100U);
}

/// How many places a task of no length has, from 0 to 4, beside one that runs from 1 to 4.
Count places_for_an_instant(const std::function<Constraint(const Tasks&)>& resource, int others) {
    Model model;
    Tasks tasks{{model.int_var(0, 4), 0}, {1, 3}};
    for (int i = 0; i < others; ++i) tasks.push_back({10 + i, 1});
    model.add(resource(tasks));
    return count_solutions(model).count;
}

TEST(Resources, TasksOfNoLength) {
    const auto tall = [](const Tasks& tasks) {
        Vars demands(tasks.size(), 1);
        demands[0] = 9;
        return cumulative(tasks, demands, 1);
    };
    for (const int others : {0, static_cast<int>(most_tasks_with_pairs)}) {
        EXPECT_TRUE(places_for_an_instant(no_overlap, others) == 5);
        EXPECT_TRUE(places_for_an_instant(no_overlap_strict, others) == 3);
        EXPECT_TRUE(places_for_an_instant(tall, others) == 5);
    }
}

TEST(Resources, AMachineTooLargeForPairs) {
    const auto crowded = [](Draw& d) {
        Tasks tasks = draw_free_tasks(d);
        for (int i = 0; tasks.size() <= most_tasks_with_pairs; ++i) tasks.push_back({4 + i, 1});
        return d.chance(2) ? no_overlap(tasks) : no_overlap_strict(tasks);
    };
    test_constraint(crowded, {.rounds = 8});
}

TEST(Resources, RefusesNonsense) {
    using test::error_of;
    Model model;
    const Var start = model.int_var(0, max_value);
    EXPECT_EQ(error_of([&] {
                  return cumulative({{start, 1}}, Vars(), 1);
              }),
              "there are 1 tasks but 0 demands");
    EXPECT_EQ(error_of([&] {
                  model.add(no_overlap({{0, -2}}));
              }),
              "cannot add 'no_overlap': a task's duration is -2");
    EXPECT_EQ(error_of([&] {
                  model.add(no_overlap({{start, 1}}), "oven");
              }),
              "cannot add 'oven': its times could add up to more than 2^60");
}

}  // namespace
}  // namespace bezzel::testing
