#include <gtest/gtest.h>

#include <bezzel/csp/constraints/scheduling/load_bound.hpp>
#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/project/model.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/scheduling/builder.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/schedules.hpp"

namespace bezzel::project {
namespace {

Plan random_plan(Random& random, int size, bool with_limits) {
    Plan plan{.resources = {{"a", random.between(3, 4)}, {"b", random.between(3, 5)}}};
    for (int i = 0; i < size; ++i) {
        Activity task{.name = std::to_string(i), .duration = random.between(0, 3)};
        if (i > 0 && random.below(3) == 0) task.after.push_back(random.below(i));
        for (const int resource : {0, 1}) {
            if (random.below(4) > 0) task.uses.push_back({resource, random.between(1, 3)});
        }
        if (random.below(4) == 0) task.release = random.between(0, 2);
        if (with_limits && random.below(4) == 0) task.deadline = random.between(2, 7);
        if (with_limits && random.below(6) == 0) task.fixed_start = random.between(0, 3);
        task.due = random.between(0, 5);
        task.weight = random.between(0, 3);
        plan.tasks.push_back(task);
    }
    return plan;
}

/// Tries all starts, with the checker as the only judge.
std::optional<Value> least_cost_by_trying_all(const Plan& plan) {
    const Value horizon = safe_horizon(plan);
    std::optional<Value> least;
    const scheduling::Workload workload = instance_of(plan).workload;
    Schedule schedule{std::vector<Value>(plan.size()), std::vector<int>(plan.size())};
    for (int carry = 0; carry < plan.size();) {
        schedule.cost = workload.cost_of(schedule);
        if (schedule.cost < least.value_or(max_value) && !find_fault(plan, schedule))
            least = schedule.cost;
        for (carry = 0; carry < plan.size() && ++schedule.starts[carry] > horizon; ++carry)
            schedule.starts[carry] = 0;
    }
    return least;
}

TEST(Projects, EverySolverFindsTheTrueOptimum) {
    Random random(1);
    int impossible = 0;
    for (int round = 0; round < 60; ++round) {
        Plan plan = random_plan(random, 4, true);
        plan.aim = round % 2 == 0 ? Aim::makespan : Aim::lateness;
        const std::optional<Value> optimum = least_cost_by_trying_all(plan);
        impossible += optimum ? 0 : 1;
        const PlanModel made = model_with_heuristic(plan);
        ASSERT_EQ(solve(make_model(plan).model).objective, optimum) << round;
        for (const Solver solver : {Solver::automatic, Solver::learn, Solver::store}) {
            const Result result = solve(made.model, {.solver = solver});
            ASSERT_EQ(result.status, optimum ? Status::optimal : Status::unsatisfiable) << round;
            ASSERT_EQ(result.objective, optimum) << round;
            if (!optimum) continue;
            const Schedule found{.starts = (*result.solution)[made.starts], .cost = *optimum};
            EXPECT_EQ(find_fault(plan, left_shifted(instance_of(plan), found)), std::nullopt);
        }
    }
    EXPECT_GT(impossible, 3);
    EXPECT_LT(impossible, 40);
}

TEST(Projects, TheBuilderKnowsWhetherItsScheduleIsValid) {
    Random random(2);
    int valid = 0;
    for (int round = 0; round < 400; ++round) {
        Plan plan = random_plan(random, 4 + round % 9, round % 4 > 0);
        plan.aim = round % 3 == 0 ? Aim::lateness : Aim::makespan;
        const scheduling::Workload workload = instance_of(plan).workload;
        const scheduling::PrecedenceGraph graph(workload);
        scheduling::Builder builder(workload, graph);
        std::vector<Value> keys(plan.size());
        for (Value& key : keys) key = random.between(0, 20);
        const Schedule built = builder.build(keys);
        ASSERT_EQ(built.overrun == 0, !find_fault(plan, built)) << round;
        if (built.overrun > 0) continue;
        ++valid;
        const Schedule justified = builder.justify(built);
        ASSERT_EQ(find_fault(plan, justified), std::nullopt) << round;
        ASSERT_LE(justified.cost, built.cost) << round;
    }
    EXPECT_GT(valid, 100);
}

TEST(Projects, TheHeuristicAloneReachesTheOptimum) {
    Random random(3);
    for (int round = 0; round < 10; ++round) {
        Plan plan = random_plan(random, 11, false);
        plan.aim = round % 2 == 0 ? Aim::makespan : Aim::lateness;
        const PlanModel made = model_with_heuristic(plan);
        const Options options;
        Collector collector(made.model, options, Goal::one);
        const auto search = make_schedule_search(collector, 1);
        for (int turn = 0; turn < 2; ++turn) search->run(400'000);
        EXPECT_EQ(collector.cutoff() + 1, solve(made.model, {.solver = Solver::learn}).objective)
            << round;
    }
}

TEST(Projects, TooMuchWorkIsSeenWithoutSearch) {
    for (const Value capacity : {1, 3}) {
        Plan plan{.resources = {{"crew", capacity}}};
        for (int i = 0; i < 90; ++i)
            plan.tasks.push_back({.name = std::to_string(i),
                                  .duration = 2,
                                  .uses = {{0, 1}},
                                  .deadline = 180 / capacity - 1});
        const Result result = solve(model_with_heuristic(plan).model);
        EXPECT_EQ(result.status, Status::unsatisfiable);
        EXPECT_EQ(result.stats.nodes, 0U);
    }
}

TEST(Projects, AClashIsToldInThePlansOwnWords) {
    Plan plan{.resources = {{"crane", 1}}};
    plan.tasks = {{.name = "Walls", .duration = 4, .uses = {{0, 1}}, .deadline = 5},
                  {.name = "Paint", .duration = 1, .after = {0}, .deadline = 30},
                  {.name = "Shed", .duration = 3, .uses = {{0, 1}}, .fixed_start = 1}};
    const std::vector<std::string> expected{"'Walls' takes 4 and has a deadline of 5",
                                            "'Shed' has a fixed start at 1",
                                            "'crane' has a capacity of 1"};
    EXPECT_EQ(explain(model_with_heuristic(plan).model, {}).conflict, expected);
}

TEST(Projects, TheLoadBoundCountsHeadsAndTails) {
    using scheduling::load_bound;
    EXPECT_EQ(load_bound({}, 1), 0);
    EXPECT_EQ(load_bound({{0, 1, 0}, {5, 3, 4}, {5, 3, 4}}, 1), 15);
    EXPECT_EQ(load_bound({{0, 4, 0}, {1, 1, 10}}, 1), 12);
    EXPECT_EQ(load_bound({{2, 7, 1}}, 3), 6);
}

TEST(Projects, TheCalendarSkipsWeekends) {
    using namespace std::chrono_literals;
    const Calendar calendar{.places = 1,
                            .first_day = 2027y / 3 / 4,
                            .workdays = monday_to_friday,
                            .day = 10};  // a Thursday
    EXPECT_EQ(calendar.beginning(15), "2027-03-05");
    EXPECT_EQ(calendar.beginning(20), "2027-03-08");
    EXPECT_EQ(calendar.ending(20), "2027-03-05");
    EXPECT_EQ(calendar.days_before(2027y / 3 / 7), 2);
    EXPECT_EQ(calendar.days_before(2027y / 3 / 16), 8);
    EXPECT_EQ(calendar.days_before(2027y / 2 / 26), -4);
}

}  // namespace
}  // namespace bezzel::project
