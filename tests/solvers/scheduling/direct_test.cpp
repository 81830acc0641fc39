// Set-up times, calendars, modes, links and re-planning, against their definitions.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>

#include "support/errors.hpp"
#include "support/harness.hpp"

namespace bezzel::testing {
namespace {

using test::error_of;

/// Such tables seldom keep the triangle inequality.
SetupTimes draw_setups(Draw& d, int families) {
    std::vector<std::vector<Value>> table(families);
    for (auto& row : table) {
        for (int to = 0; to < families; ++to) row.push_back(d.chance(4) ? 4 : d.number(0, 1));
    }
    return SetupTimes(table, d.chance(2) ? d.numbers(families, 0, 2) : std::vector<Value>());
}

WorkCalendar draw_calendar(Draw& d) {
    std::vector<TimeSpan> spans;
    for (int count = d.size(0, 4); count > 0; --count) {
        const Value from = d.number(-2, 10);
        spans.push_back({from, from + d.number(0, 3)});
    }
    return d.chance(3) ? WorkCalendar::with_shifts(spans) : WorkCalendar::with_breaks(spans);
}

TEST(Setups, ByFamilyWithEveryLiberty) {
    test_constraint([](Draw& d) {
        Tasks tasks;
        std::vector<int> families;
        for (int count = d.size(1, 3); count > 0; --count) {
            const Var duration = d.chance(3) ? d.var(0, 1) : Var(d.number(0, 2));
            tasks.push_back({d.var(-1, 4), duration, BoolVar(d.chance(3) ? d.var(0, 1) : Var(1))});
            families.push_back(static_cast<int>(d.number(0, 2)));
        }
        const auto total = d.chance(2) ? std::optional(d.var(0, 4)) : std::nullopt;
        return no_overlap_with_setups(tasks, draw_setups(d, 3), families, total);
    });
}

TEST(Setups, ByTask) {
    test_constraint([](Draw& d) {
        Tasks tasks;
        for (int i = 0; i < 4; ++i) {
            const Value first = d.number(0, 6);
            tasks.push_back({d.var(first, first + d.number(1, 5)), d.number(1, 2)});
        }
        return no_overlap_with_setups(tasks, draw_setups(d, 4), {},
                                      d.chance(2) ? std::optional(d.var(1, 4)) : std::nullopt);
    });
}

TEST(Setups, TheLeastTotalIsThatOfTheBestOrder) {
    for (int round = 0; round < 6; ++round) {
        Draw d(round, false);
        const SetupTimes times = draw_setups(d, 5);
        std::array order{0, 1, 2, 3, 4};
        Value least = max_value;
        do {
            Value total = times.initial().empty() ? 0 : times.initial()[order[0]];
            for (int i = 1; i < 5; ++i) total += times.table()[order[i - 1]][order[i]];
            least = std::min(least, total);
        } while (std::ranges::next_permutation(order).found);

        Model model;
        Tasks tasks;
        for (const Var start : model.int_vars(5, 0, 22)) tasks.push_back({start, 1});
        const Var total = model.int_var(0, 99);
        model.add(no_overlap_with_setups(tasks, times, {}, total));
        model.minimize(total);
        const Result result = solve(model);
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, least);
    }
}

TEST(Calendars, Harness) {
    const auto draw_task = [](Draw& d) {
        return Task{d.var(-2, 10), d.var(-1, 7), BoolVar(d.chance(2) ? d.var(0, 1) : Var(1))};
    };
    test_constraint([&](Draw& d) { return fits_between_breaks(draw_task(d), draw_calendar(d)); });
    test_constraint([&](Draw& d) {
        return pauses_over_breaks(draw_task(d), d.number(0, 4), draw_calendar(d));
    });
}

TEST(Calendars, AgreeWithCountingTheHours) {
    for (int round = 0; round < 30; ++round) {
        Draw d(round, false);
        const WorkCalendar calendar = draw_calendar(d);
        const auto is_open = [&](Value time) {
            return std::ranges::none_of(calendar.breaks(), [&](TimeSpan span) {
                return span.from <= time && time < span.to;
            });
        };
        for (Value start = -3; start < 14; ++start) {
            Value open = 0;
            for (Value length = 1; length < 9; ++length) {
                const bool ends_open = is_open(start + length - 1);
                open += ends_open ? 1 : 0;
                const std::array<Value, 3> values{start, length, 1};
                EXPECT_EQ(fits_between_breaks({}, calendar)->check(values), open == length);
                EXPECT_EQ(pauses_over_breaks({}, 3, calendar)->check(values),
                          open == 3 && is_open(start) && ends_open);
            }
        }
    }
}

TEST(Calendars, CapacityChangesOverTime) {
    Model model;
    const Var start = model.int_var(0, 8);
    model.add(cumulative({{start, 2}}, {2}, 3, {{{5, 6}, 2}, {{2, 4}, 1}}));
    EXPECT_TRUE(count_solutions(model).count == 6);  // all but 1, 2 and 3
}

TEST(Modes, EachPlanIsOneSolution) {
    Model model;
    const WorkCalendar lunch = WorkCalendar::with_breaks({{2, 4}});
    const MultiModeTask task =
        multi_mode_task(model, {0, 6}, {{2, {}, lunch}, {3, {}, lunch, true}});
    std::set<std::array<Value, 3>> plans;
    for (const Assignment& values : brute_force(model)) {
        plans.insert({values[task.modes[1].present.index()], values[task.start.index()],
                      values[task.end.index()]});
    }
    EXPECT_EQ(plans, (std::set<std::array<Value, 3>>{{0, 0, 2}, {0, 4, 6}, {1, 0, 5}, {1, 1, 6}}));
    EXPECT_TRUE(count_solutions(model).count == 4);
}

TEST(Modes, DemandsReachTheirResources) {
    Model model;
    std::vector<MultiModeTask> tasks;
    for (int i = 0; i < 2; ++i)
        tasks.push_back(
            multi_mode_task(model, {0, 20}, {{2, {{0, 2}, {1, 5}}}, {3, {{0, 1}, {1, 1}}}}));
    const ResourceUsers crew = users_of(tasks, 0);
    model.add(cumulative(crew.tasks, crew.demands, 4));
    model.minimize(max(tasks[0].end, tasks[1].end));
    EXPECT_EQ(solve(model).objective, 2);
    model.add(users_of(tasks, 1).total() <= 9);
    EXPECT_EQ(solve(model).objective, 3);
}

TEST(Links, EachJoinsItsOwnTwoPoints) {
    const std::array links{end_to_start, start_to_start, end_to_end, start_to_end};
    const std::array<Value, 4> first_starts{14, 11, 9, 6};
    for (std::size_t kind = 0; kind < links.size(); ++kind) {
        Model model;
        const Var start = model.int_var(0, 30);
        model.add(links[kind](Task{10, 3}, Task{start, 5}, {1, 2}));
        model.add(links[kind](Task{0, 1, BoolVar(0)}, Task{start, 5}, {99, 99}));
        EXPECT_TRUE(count_solutions(model).count == 2);
        model.minimize(start);
        EXPECT_EQ(solve(model).objective, first_starts[kind]);
    }
}

TEST(Replanning, KeepsWhatHasStartedAndPricesTheRest) {
    Model model;
    std::vector<MultiModeTask> tasks;
    for (int i = 0; i < 2; ++i)
        tasks.push_back(multi_mode_task(model, {0, 30}, {{4, {{0}}}, {4, {{1}}}}));
    Tasks first_machine = users_of(tasks, 0).tasks;
    first_machine.push_back({4, 3});  // it has broken down
    model.add(no_overlap(first_machine));
    model.add(keep_started(tasks[0], {0, 0}, 2) && keep_started(tasks[1], {4, 0}, 2));
    for (const auto& [mode_price, start, mode] : {std::tuple(9, 7, 0), std::tuple(6, 4, 1)}) {
        model.minimize(price_of_change(tasks[1], {4, 0}, {2, 1, mode_price}));
        const Result result = solve(model);
        EXPECT_EQ(result.objective, std::min(mode_price, 7));
        EXPECT_EQ(planned_in(*result.solution, tasks[0]).start, 0);
        EXPECT_EQ(planned_in(*result.solution, tasks[1]).start, start);
        EXPECT_EQ(planned_in(*result.solution, tasks[1]).mode, mode);
    }
}

TEST(DirectConstraints, RefuseNonsense) {
    Model model;
    const SetupTimes two({{0, 1}, {1, 0}});
    EXPECT_EQ(error_of([] {
                  return SetupTimes({{0, 1}, {1}});
              }),
              "a table of set-up times has 2 rows, and one of 1 columns");
    EXPECT_EQ(error_of([] { return SetupTimes({{0, 1}, {-1, 0}}); }), "a set-up time is -1");
    EXPECT_EQ(error_of([&] {
                  return no_overlap_with_setups({{0, 1}}, two);
              }),
              "there are 1 tasks but 2 rows of set-up times");
    EXPECT_EQ(error_of([&] {
                  return no_overlap_with_setups({{0, 1}}, two, {2});
              }),
              "the set-up times have no family 2");
    EXPECT_EQ(error_of([] {
                  return WorkCalendar::with_breaks({{5, 3}});
              }),
              "the time from 5 to 3 ends before it begins");
    EXPECT_EQ(error_of([] {
                  return cumulative({}, {}, 2, {{{0, 5}, 1}, {{4, 6}, 1}});
              }),
              "the capacity from 4 to 6 overlaps another");
    EXPECT_EQ(error_of([&] {
                  return multi_mode_task(model, {0, 9}, {});
              }),
              "a task needs at least one mode");
}

}  // namespace
}  // namespace bezzel::testing
