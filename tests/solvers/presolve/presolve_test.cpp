// Presolve from C++: that it keeps every answer, and what it makes of the usual shapes.

#include <gtest/gtest.h>

#include <bezzel/solvers/presolve/presolve.hpp>

#include "support/any_constraint.hpp"
#include "support/brute_force.hpp"
#include "support/harness.hpp"

namespace bezzel::testing {
namespace {

std::string presolved(const Model& model) {
    return to_string(presolve::run(model, presolve::Purpose::search).model);
}

/// An optimisation that somebody watches goes straight to presolve, however easy it is.
Result optimise(const Model& model) {
    return solve(model, {.on_progress = [](const Progress& /*news*/) {}});
}

/// The solutions, as far as `shown` tells them apart, and the best of them.
void expect_what_brute_force_finds(Model model, const Vars& shown, const Expr& goal) {
    SCOPED_TRACE(to_string(model));
    std::set<Assignment> expected;
    std::optional<Value> best;
    for (const Assignment& values : brute_force(model)) {
        Assignment part;
        for (const Var x : shown) part.push_back(x.from_raw(values[x.index()]));
        expected.insert(part);
        Value cost = goal.constant();
        for (const auto& [weight, x] : goal.terms()) cost += weight * x.from_raw(values[x.index()]);
        best = std::max(best.value_or(cost), cost);
    }
    std::vector<Assignment> listed;
    solve_all(model, [&](const Solution& solution) { listed.push_back(solution[shown]); });
    std::ranges::sort(listed);
    ASSERT_EQ(listed, std::vector(expected.begin(), expected.end()));
    ASSERT_EQ(static_cast<std::size_t>(count_solutions(model).count), expected.size());

    model.maximize(goal);
    const Result result = optimise(model);
    ASSERT_EQ(result.status, best ? Status::optimal : Status::unsatisfiable);
    ASSERT_EQ(result.objective, best);
}

TEST(Presolve, KeepsTheAnswersForEveryKindOfConstraint) {
    for (int seed = 0; seed < 740 * test_effort() && !HasFailure(); ++seed) {
        AnyConstraints draw(seed, 6);
        draw.model.add(draw.posed(seed % AnyConstraints::kinds));
        if (seed % 2 == 0) draw.model.add(draw.any());
        if (seed % 3 != 0) draw.model.add(draw.var() == draw.var());
        Vars shown = draw.vars;
        if (seed % 5 < 2) draw.model.project_on(shown = {draw.var(), draw.var()});
        expect_what_brute_force_finds(draw.model, shown, 2 * shown[0] - 3 * shown[1]);
    }
}

TEST(Presolve, RestoresBooleansThatItDroppedOrWeakened) {
    for (int seed = 0; seed < 300 * test_effort() && !HasFailure(); ++seed) {
        AnyConstraints draw(seed, 4);
        Model& model = draw.model;
        std::vector<Atom> named;
        for (int i = 0; i < 5; ++i) {
            const Var x = draw.var();
            named.push_back(
                model.as_bool(i % 3 == 2 ? named[i - 1] || !named[0] : x + 1 <= draw.var()));
        }
        const auto one = [&] {
            return draw.number(0, 2) == 0 ? !named[draw.number(0, 4)] : named[draw.number(0, 4)];
        };
        for (int i = 0; i < seed % 3; ++i) model.add(clause({one(), one()}));
        model.project_on(draw.vars);
        expect_what_brute_force_finds(model, draw.vars, sum(draw.vars));
    }
}

Model clashing_exams(int exams, int slots) {
    Model model;
    const Vars slot = model.int_vars(exams, 1, slots);
    for (int i = 0; i < exams; ++i) {
        for (int j = 0; j < i; ++j) model.add(slot[i] != slot[j]);
    }
    return model;
}

TEST(Presolve, RefutesExamsThatAllClashWithoutASearch) {
    const Result result = solve(clashing_exams(15, 14));
    EXPECT_EQ(result.status, Status::unsatisfiable);
    EXPECT_EQ(result.stats.nodes, 0U);
    EXPECT_EQ(count_solutions(clashing_exams(15, 14)).status, Status::complete);
    EXPECT_EQ(solve(clashing_exams(15, 15)).status, Status::solved);
    EXPECT_GT(solve(clashing_exams(5, 4), {.presolve = false}).stats.nodes, 0U);
}

TEST(Presolve, ComesToALargeModelOnlyIfThatIsHard) {
    for (const int slots : {14, 15}) {
        Model model = clashing_exams(15, slots);
        const Vars chain = model.int_vars(26'000, 1, 3);
        for (std::size_t i = 1; i < chain.size(); ++i) model.add(chain[i - 1] != chain[i]);
        EXPECT_EQ(solve(model).status, slots == 14 ? Status::unsatisfiable : Status::solved);
    }
}

TEST(Presolve, FindsACliqueAmongOtherClashes) {
    Model model;
    Random random(1);
    const Vars slot = model.int_vars(150, 1, 14);
    for (int i = 0; i < 150; ++i) {
        for (int j = 0; j < i; ++j) {
            if ((i % 10 == 0 && j % 10 == 0) || random.below(4) == 0) model.add(slot[i] != slot[j]);
        }
    }
    const Result result = solve(model);
    EXPECT_EQ(result.status, Status::unsatisfiable);
    EXPECT_EQ(result.stats.nodes, 0U);
}

TEST(Presolve, ProvesTheCheapestOfIndependentChoicesHoweverTheyAreWritten) {
    for (int form = 0; form < 3; ++form) {
        Model model;
        Random random(1);
        Expr cost;
        Value cheapest = 0;
        for (int choice = 0; choice < 12; ++choice) {
            std::vector<Value> prices(8);
            for (Value& price : prices) price = random.between(100, 999);
            cheapest += std::ranges::min(prices);
            const Vars x = form == 0 ? model.int_vars(8, 0, 1) : model.int_vars(1, 0, 7);
            if (form == 0) model.add(sum(x) == 1);
            if (form == 2) cost += element(prices, x[0]);
            for (int i = 0; form < 2 && i < 8; ++i)
                cost += prices[i] * (form == 0 ? Expr(x[i]) : Expr(x[0] == i));
        }
        model.minimize(cost);
        const Result result = optimise(model);
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, cheapest);
        EXPECT_LT(result.stats.failures, 1000U) << "form " << form;
    }
}

TEST(Presolve, MergesWhatIsEqualAndMakesAMachineOfDisjunctions) {
    Model model;
    const Vars start = model.int_vars(3, 0, 9, "s");
    const Var end = model.define(start[2] + 3, "end");
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < i; ++j)
            model.add(precedes({start[i], i + 1}, {start[j], j + 1}) ||
                      precedes({start[j], j + 1}, {start[i], i + 1}));
    }
    model.add(end <= 8);
    EXPECT_EQ(presolved(model),
              "s[0] in 0..9\ns[1] in 0..9\ns[2] in 0..5\nno_overlap([(s[1], 2), (s[0], 1), (s[2], "
              "3)])\n");
}

TEST(Presolve, FindsTasksThatCapacitiesAndPrecedencesKeepApart) {
    Model model;
    const Vars s = model.int_vars(3, 0, 20, "s");
    const Var milestone = model.int_var(0, 20);
    const Tasks tasks{{s[0], 2}, {s[1], 3}, {s[2], 4}};
    model.add(cumulative({tasks[0], tasks[1]}, {2, 2}, 3));
    model.add(cumulative({tasks[1], tasks[2]}, {2, 2}, 3));
    model.add(tasks[0].end() <= milestone && milestone <= s[2]);
    model.minimize(s[2]);
    EXPECT_NE(presolved(model).find("no_overlap([(s[0], 2), (s[1], 3), (s[2], 4)])"),
              std::string::npos);
}

TEST(Presolve, KeepsTheShortestSchedule) {
    for (int seed = 0; seed < 60 * test_effort(); ++seed) {
        Random random(seed);
        Model model;
        Tasks tasks;
        const Var makespan = model.int_var(0, 30);
        for (int i = 0; i < 6; ++i) {
            const Task task{model.int_var(0, 30), random.between(0, 4)};
            if (i > 0 && random.below(2) == 0)
                model.add(precedes(tasks[random.below(i)], task, random.between(-2, 1)));
            model.add(task.end() <= makespan);
            tasks.push_back(task);
        }
        for (int resource = 0; resource < 2; ++resource)
            model.add(
                cumulative(tasks, make_vars(6, [&](int) { return random.between(0, 3); }), 4));
        model.minimize(makespan);
        ASSERT_EQ(optimise(model).objective, solve(model, {.solver = Solver::learn}).objective)
            << to_string(model);
    }
}

TEST(Presolve, ShowsOnlyTheModelAsWrittenToCallbacks) {
    Model model;
    const Var x = model.int_var(0, 9);
    const Var y = model.int_var(0, 9);
    model.add(x + y == 7);
    model.maximize(3 * x + y);
    int heard = 0;
    const Result result =
        solve(model, {.on_progress = [&](const Progress& news) {
                  if (news.improved == nullptr) return;
                  ++heard;
                  EXPECT_EQ(3 * (*news.improved)[x] + (*news.improved)[y], news.objective);
              }});
    EXPECT_GT(heard, 0);
    EXPECT_EQ((*result.solution)[y], 0);
}

TEST(Presolve, LeavesAModelThatReachesTheEndOfTheRange) {
    Model model;
    const Var x = model.int_var(0, max_value);
    const Var y = model.int_var(0, max_value);
    model.add(x + 5 == y);
    model.branch_on({x}, VarOrder::input, ValueOrder::max);
    EXPECT_EQ((*solve(model, {.fixed_search = true}).solution)[x], max_value - 5);
}

}  // namespace
}  // namespace bezzel::testing
