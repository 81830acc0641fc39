// Rows that reach across constraints, or speak of single values.

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/harness.hpp"
#include "support/relaxed.hpp"

namespace bezzel::testing {

namespace {

/// Before any cut. The largest value if the root has no solution.
Value least_cost(const Model& model) {
    Engine engine(model, true);
    return relax(model, engine, 0) != nullptr ? engine.store().min(engine.cost()) : max_value;
}

/// How a model says that a task ends before the makespan.
enum class Link { sum, implication, maximum };
constexpr std::array links{Link::sum, Link::implication, Link::maximum};

void link(Model& model, Link kind, const Tasks& modes, Var later) {
    Expr end = modes[0].start;
    for (const Task& mode : modes) {
        end += mode.duration.offset * mode.present;
        if (kind == Link::implication) model.add(implies(mode.present, mode.end() <= later));
    }
    if (kind == Link::sum) model.add(model.define(end) <= later);
    if (kind == Link::maximum) model.add(max(end, 0) <= later);
}

TEST(Rows, TheWorkOfAllModesBoundsTheMakespan) {
    for (const Link kind : links) {
        Model model;
        const Var makespan = model.int_var(0, 1000);
        const Var finish = model.int_var(0, 1000);
        Tasks tasks;
        Vars demands;
        Expr quick;
        for (int i = 0; i < 20; ++i) {
            const Var start = model.int_var(3, 1000);
            const BoolVars used = model.bool_vars(2);
            model.add(sum(used) == 1);
            const Tasks modes{{start, 2, used[0]}, {start, 5, used[1]}};
            link(model, kind, modes, finish);
            tasks.insert(tasks.end(), modes.begin(), modes.end());
            demands.insert(demands.end(), {3, 2});
            quick += used[0];
        }
        model.add(cumulative(tasks, demands, 4));
        model.add(quick <= 10);
        model.add(finish + 1 <= makespan);
        model.minimize(makespan);
        // Propagation knows less of the time before and after the work than there is.
        EXPECT_GE(least_cost(model), (10 * 6 + 10 * 10) / 4);
        EXPECT_LE(least_cost(model), 3 + (10 * 6 + 10 * 10) / 4 + 1);
    }
}

TEST(Rows, TailsNeverRuleOutTheBestSchedule) {
    for (int seed = 0; seed < 150 * test_effort(); ++seed) {
        Random random(seed);
        Model model;
        const Var makespan = model.int_var(-3, 14);
        Tasks tasks;
        Vars demands, later{makespan};
        Expr fines;
        for (int i = 0; i < 4; ++i) {
            const Var start = model.int_var(random.between(-2, 2), 10) + random.between(0, 1);
            const BoolVar first = model.bool_var();
            const BoolVar second = random.below(3) == 0 ? model.bool_var() : !first;
            Tasks modes{{start, random.between(0, 3), first},
                        {start, random.between(1, 4), second}};
            const Var next = later[random.below(later.size())] + random.between(-1, 1);
            if (random.below(4) == 0) {
                modes = {{start, model.int_var(random.between(0, 2), 3)}};
                model.add(modes[0].end() <= next);
            } else if (random.below(8) != 0) {
                link(model, links[random.below(links.size())], modes, next);
            }
            for (const Task& mode : modes) {
                tasks.push_back(mode);
                demands.push_back(random.below(4) == 0 ? model.int_var(1, 2)
                                                       : random.between(0, 2));
            }
            later.push_back(start);
            fines += random.between(0, 2) * first;
        }
        model.add(seed % 3 == 0 ? no_overlap(tasks) : cumulative(tasks, demands, 2));
        model.minimize(seed % 2 == 0 ? Expr(makespan) : 3 * makespan + fines);
        const Result best = solve(model, {Solver::store});
        if (best.objective) {
            ASSERT_LE(least_cost(model), *best.objective) << seed;
        }
    }
}

TEST(Rows, CutsOfFlowsWithFixedChargesAllowTheBest) {
    for (int seed = 0; seed < 60 * test_effort(); ++seed) {
        Random random(seed);
        Model model;
        std::vector<Expr> arriving(4);
        Expr cost;
        for (int arc = 0; arc < 7; ++arc) {
            const Value most = random.between(3, 12);
            const Var flow = model.int_var(0, most);
            const BoolVar open = model.bool_var();
            model.add(flow <= most * open);
            if (random.below(4) == 0) model.add(flow >= 2 * open);
            arriving[1 + arc % 3] += random.between(1, 2) * flow;
            arriving[random.below(1 + arc % 3)] -= flow;
            cost += random.between(0, 3) * flow + random.between(5, 30) * open;
        }
        for (int node = 1; node < 4; ++node) {
            const Value demand = random.between(0, 5);
            model.add(seed % 2 == 0 ? arriving[node] == demand : arriving[node] >= demand);
        }
        model.minimize(cost);
        const Result best = solve(model, {Solver::store});
        if (!best.objective) continue;
        Engine engine(model, true);
        ASSERT_NE(relax(model, engine, 5), nullptr) << seed;
        ASSERT_LE(engine.store().min(engine.cost()), *best.objective) << seed;
    }
}

TEST(Rows, EqualitiesAreComparedValueByValue) {
    Model model;  // a chain from one colour to another changes somewhere
    const Vars colour = model.int_vars(8, 0, 4);
    model.add(colour.front() == 1);
    model.add(colour.back() == 2);
    model.minimize(
        sum(7, [&](int i) { return (i + 5) * model.as_bool(colour[i] != colour[i + 1]); }));
    EXPECT_EQ(least_cost(model), 5);
}

TEST(Rows, AVariableOfTwoValuesLiesInNoHole) {
    Model model;
    const Vars loads = make_vars(9, [&](int) { return model.int_var(Domain::of({0, 10})); });
    model.add(sum(loads) >= 31);
    model.minimize(sum(9, [&](int i) { return (i + 1) * loads[i]; }));
    EXPECT_EQ(least_cost(model), 10 + 20 + 30 + 40);
}

}  // namespace

}  // namespace bezzel::testing
