// The local search for any model, and the dataflow that it works on.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/solvers/local/evaluator.hpp>
#include <bezzel/solvers/local/weighting.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {
namespace {

/// Adds a constraint of one of many kinds, and at times a variable that it defines.
void add_any_constraint(Model& model, Vars& vars, Random& random) {
    const auto any = [&] {
        const Var x = vars[random.below(vars.size())];
        return random.below(4) == 0 ? 3 - x : x;
    };
    const Var a = any(), b = any(), c = any();
    const Value k = random.between(0, 4);
    const auto result = [&] { return vars.emplace_back(model.int_var(0, 5)); };
    switch (random.below(14)) {
        case 0: return model.add(a + 2 * b <= c + 2 * k);
        case 1: return model.add(a != b || c >= k);
        case 2: return model.add(all_different({a, b + 1, c + 2}));
        case 3: return model.add(is_max(result(), {a, b, c}));
        case 4: return model.add(is_element(result(), {a, k, b, 1}, c));
        case 5: return model.add(count({a, b, c}, k) <= 1);
        case 6: return model.add(bin_packing_within({a, b, c}, {1, 2, 2}, {3, 2, 4, 5}));
        case 7: return model.add(rule([](Value x, Value y) { return x * y != 2; }, a, b));
        case 8: return model.add(or_gate(result() >= 1, {a == k, b < k}));
        case 9: return model.add(a != k && !(abs(a - b) * c > 4));
        case 10: return model.add(is_count(result(), {a, b, c}, k));
        case 11: vars.push_back(model.as_bool(a + b > k)); return;
        case 12: return model.add(a + b == result() + 1);
        default: vars.push_back(model.define(min(a, b) + Expr(c == k)));
    }
}

TEST(Weighting, TheEvaluatorAgreesWithTheModelAfterEveryChange) {
    Random random(1);
    int solutions = 0;
    for (int round = 0; round < 300; ++round) {
        Model model;
        Vars vars = model.int_vars(4, 0, 3);
        for (int i = 0; i < 3; ++i) add_any_constraint(model, vars, random);
        const Dataflow flow = dataflow_of(model, std::vector<bool>(model.variable_count())).value();
        ASSERT_TRUE(flow.unread.empty());
        Evaluator evaluator(flow);
        for (int change = 0; change < 100; ++change) {
            const int cell = flow.cell_of[random.below(flow.cell_of.size())];
            const Interval range = flow.cells[cell].range;
            if (flow.cells[cell].kind != Dataflow::Kind::input) continue;
            evaluator.set(cell, random.between(range.min, range.max));
            std::vector<Value> values;
            for (const int of_variable : flow.cell_of)
                values.push_back(evaluator.value(of_variable));
            ASSERT_EQ(evaluator.broken().empty(), !model.violation(values)) << round;
            solutions += evaluator.broken().empty() ? 1 : 0;
        }
    }
    EXPECT_GT(solutions, 2000);
}

TEST(Weighting, ACostThatIsOnlyHeldUpFollowsFromTheDecisions) {
    Model model;
    const Vars xs = model.int_vars(3, 0, 9);
    const Var highest = model.int_var(0, 99);
    for (const Var x : xs) model.add(x + 1 <= highest);
    model.minimize(highest);
    const Dataflow flow = dataflow_of(model, std::vector<bool>(model.variable_count())).value();
    Evaluator evaluator(flow);
    evaluator.set(flow.cell_of[xs[1].index()], 6);
    EXPECT_EQ(evaluator.value(flow.cost), 7);
    EXPECT_TRUE(evaluator.broken().empty());
}

std::optional<Value> by_weighting_alone(const Model& model) {
    const Options options;
    Collector collector(model, options, Goal::one);
    const auto search = make_weighting_search(collector, 1);
    for (int turn = 0; turn < 10; ++turn) search->run(100'000);
    return collector.finish(false, {}).objective;
}

TEST(Weighting, ReachesTheOptimumOfATightAssignment) {
    Random random(2);
    Model model;
    const Vars place = model.int_vars(14, 0, 2);
    for (int p = 0; p < 3; ++p)
        model.add(sum(14, [&](int i) { return random.between(5, 25) * Expr(place[i] == p); }) <=
                  60);
    const auto cost = [&](int) { return Var(random.between(10, 50)); };
    model.minimize(sum(14, [&](int i) { return element(make_vars(3, cost), place[i]); }));
    EXPECT_EQ(by_weighting_alone(model), solve(model, {.solver = Solver::learn}).objective.value());
}

TEST(Weighting, ReadsTheAssignmentConstraint) {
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
    EXPECT_EQ(by_weighting_alone(model), solve(model, {.solver = Solver::learn}).objective.value());
}

TEST(Weighting, BringsDownTheLargestOfManyValues) {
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
    EXPECT_EQ(by_weighting_alone(model), 5);
}

}  // namespace
}  // namespace bezzel
