// The sequence search on small random models of many shapes, against the learning search's optimum.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/scheduling/first_list.hpp>
#include <bezzel/solvers/scheduling/interpreter.hpp>
#include <bezzel/solvers/scheduling/moves.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::scheduling {
namespace {

enum class Shape {
    setups,
    shifts,
    pauses,
    no_wait,
    blocking,
    budget,
    earliness,
    late_jobs,
    replanning,
    tour,
    count
};

Model random_tour(Random& random) {
    constexpr int size = 7;
    Model model;
    Vars at{model.int_var(0, 200)};
    for (int i = 1; i < size; ++i)
        at.push_back(model.int_var(random.between(0, 9 * i), 10 * i + random.between(0, 30)));
    const Vars next = model.int_vars(size, 0, size - 1);
    model.add(circuit(next));
    Expr length;
    for (int i = 0; i < size; ++i) {
        std::vector<Value> ways;
        for (int j = 0; j < size; ++j) {
            ways.push_back(random.between(1, 9));
            model.add(implies(next[i] == j, (i > 0 ? at[i] : Var(0)) + ways[j] <= at[j]));
        }
        length += element(ways, next[i]);
    }
    model.minimize(length);
    return model;
}

Model random_blocking_shop(Random& random) {
    Model model;
    std::array<Tasks, 3> machines;
    Vars ends;
    for (int job = 0; job < 4; ++job) {
        const Vars starts = model.int_vars(4, 0, 99);
        const int first = random.below(3), stride = 1 + random.below(2);
        for (int step = 0; step < 3; ++step) {
            const Task task{starts[step], model.int_var(random.between(1, 6), 99)};
            model.add(task.end() == starts[step + 1]);
            machines[(first + stride * step) % 3].push_back(task);
        }
        ends.push_back(starts.back());
    }
    for (const Tasks& tasks : machines) model.add(no_overlap(tasks));
    model.minimize(max(ends));
    return model;
}

/// Three jobs of two steps, each with a choice of two machines.
Model random_model(Random& random, Shape shape) {
    if (shape == Shape::tour) return random_tour(random);
    if (shape == Shape::blocking) return random_blocking_shop(random);
    Model model;
    const bool has_breaks = shape == Shape::shifts || shape == Shape::pauses;
    const WorkCalendar calendar =
        has_breaks ? WorkCalendar::with_breaks({{5, 8}, {14, 16}}) : WorkCalendar();
    std::vector<MultiModeTask> tasks;
    Expr cost;
    for (int i = 0; i < 6; ++i) {
        std::vector<TaskMode> modes;
        for (const int machine : {0, 1})
            modes.push_back({random.between(1, 5),
                             {{machine}, {2, 1 + machine * random.between(1, 3)}},
                             calendar,
                             shape == Shape::pauses});
        const MultiModeTask& task =
            tasks.emplace_back(multi_mode_task(model, {0, 45}, modes, random.below(3)));
        if (shape == Shape::replanning)
            cost += price_of_change(task, {random.between(0, 9), i % 2}, {1, 2, 3});
        if (i % 2 == 0) continue;
        model.add(end_to_start(tasks[i - 1], task,
                               shape == Shape::no_wait ? TimeLags{0, 0} : TimeLags{}));
        const Value due = random.between(3, shape == Shape::earliness ? 15 : 8);
        cost += random.between(1, 3) *
                (shape == Shape::late_jobs ? Expr(task.end > due) : max(task.end - due, 0));
        if (shape == Shape::earliness) cost += 2 * max(due - task.end, 0);
    }
    for (const int machine : {0, 1}) {
        const ResourceUsers users = users_of(tasks, machine);
        if (shape != Shape::setups) {
            model.add(no_overlap(users.tasks));
            continue;
        }
        const Var total = model.int_var(0, 40);
        model.add(no_overlap_with_setups(users.tasks,
                                         SetupTimes({{0, 1, 6}, {2, 0, 1}, {1, 5, 0}}, {1, 0, 2}),
                                         users.families, total));
        cost += total;
    }
    if (shape == Shape::budget) {
        const ResourceUsers users = users_of(tasks, 2);
        model.add(users.total() <= 10);
        model.add(cumulative(users.tasks, users.demands, 4, {{{3, 6}, 1}}));
    }
    model.minimize(cost);
    return model;
}

TEST(Sequences, TheSearchAloneMostlyReachesTheOptimum) {
    Random random(1);
    for (int shape = 0; shape < static_cast<int>(Shape::count); ++shape) {
        constexpr int rounds = 4;
        int reached = 0;
        for (int round = 0; round < rounds; ++round) {
            const Model model = random_model(random, static_cast<Shape>(shape));
            const Result exact = solve(model, {.solver = Solver::learn});
            const Options options;
            Collector collector(model, options, Goal::one);
            const auto search = make_schedule_search(collector, 1);
            ASSERT_NE(search, nullptr) << shape;
            for (int turn = 0; turn < 3; ++turn) search->run(100'000);
            const Result found = collector.finish(false, {});
            ASSERT_TRUE(found.solution) << shape;
            EXPECT_LE(found.bound, exact.objective) << shape;
            reached += found.objective == exact.objective ? 1 : 0;
        }
        EXPECT_GE(reached, rounds - 1) << shape;
    }
}

TEST(Sequences, ABudgetIsReadHoweverItsAmountsAreWritten) {
    for (const bool by_total : {false, true}) {
        Model model;
        std::vector<MultiModeTask> tasks;
        for (int i = 0; i < 4; ++i)
            tasks.push_back(multi_mode_task(model, {0, 45}, {{2, {{0}, {1, 3}}}, {5, {{0}, {1}}}}));
        model.add(no_overlap(users_of(tasks, 0).tasks));
        const ResourceUsers users = users_of(tasks, 1);
        const auto amount = [&](int i) { return users.demands[i] * users.tasks[i].present; };
        model.add((by_total ? users.total() : sum(8, amount)) <= 8);
        const Options options;
        const Collector collector(model, options, Goal::one);
        Interpreter interpreter(collector);
        ASSERT_TRUE(interpreter.read());
        EXPECT_EQ(interpreter.problem().budgets.size(), 1U) << by_total;
    }
}

TEST(Sequences, LinksBetweenEndsDoNotDeadlockTheFirstList) {
    Random random(3);
    Model model;
    const WorkCalendar calendar = WorkCalendar::with_breaks({{5, 9}, {30, 40}});
    std::vector<MultiModeTask> tasks;
    for (int i = 0; i < 60; ++i) {
        const TaskMode mode{random.between(1, 9), {{random.below(3)}}, calendar, true};
        tasks.push_back(multi_mode_task(model, {0, 999}, {mode}));
        if (i > 0) model.add(end_to_end(tasks[random.below(i)], tasks.back()));
    }
    for (const int machine : {0, 1, 2}) model.add(no_overlap(users_of(tasks, machine).tasks));
    model.minimize(tasks.back().end);
    const Options options;
    Collector collector(model, options, Goal::one);
    make_schedule_search(collector, 1)->run(1);
    EXPECT_TRUE(collector.has_solution());
}

TEST(Sequences, AnUpdateAfterAnyMovesAgreesWithOneFromScratch) {
    Random random(2);
    for (int shape = 0; shape < static_cast<int>(Shape::count); ++shape) {
        const Model model = random_model(random, static_cast<Shape>(shape));
        const Options options;
        const Collector collector(model, options, Goal::one);
        Interpreter interpreter(collector);
        ASSERT_TRUE(interpreter.read()) << shape;
        const Problem& problem = interpreter.problem();
        Timeline timeline(problem);
        make_first_list(problem, timeline, PriorityRule::drawn(random));
        timeline.update();
        timeline.keep();
        Mover mover(problem, timeline, random);
        for (int move = 0; move < 400; ++move) {
            if (!mover.move({}, 5)) continue;
            auto verdict = timeline.update({}, 5, true);
            while (verdict == Timeline::Verdict::cycle && mover.open_cycle())
                verdict = timeline.update({}, 5, true);
            const bool is_kept = verdict == Timeline::Verdict::done && random.below(2) == 0;
            is_kept ? timeline.keep() : timeline.undo();
            mover.note_change();
            if (move % 8 != 0) continue;

            const Plan plan = timeline.plan();
            const Score score = timeline.score();
            timeline.list().sort_by(std::vector<Value>(plan.starts.size()));
            timeline.update();
            ASSERT_EQ(timeline.plan().starts, plan.starts) << shape;
            ASSERT_DOUBLE_EQ(timeline.score().under({}), score.under({})) << shape;
            timeline.undo();
        }
    }
}

}  // namespace
}  // namespace bezzel::scheduling
