// The graph that local search works on, against the definitions of the constraints.

#include <gtest/gtest.h>

#include <bezzel/solvers/local/walk.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/any_constraint.hpp"

namespace bezzel::local {
namespace {

using bezzel::testing::AnyConstraints;

/// A walk on a model, and what it needs.
struct Walker {
    explicit Walker(const Model& model)
        : collector(model, options, Goal::one),
          walk(collector, 1, std::make_shared<const Wiring>(graph_of(model))) {}

    [[nodiscard]] std::vector<Value> variables() const {
        std::vector<Value> values;
        for (const Graph::Form& form : walk.graph.variables)
            values.push_back(value_of(form, walk.evaluator.values()));
        return values;
    }
    void change_some() {
        for (int changes = 1 + walk.below(3); changes > 0 && walk.graph.limit() > 0; --changes) {
            const int input = walk.below(walk.graph.limit());
            walk.evaluator.assign(input, walk.any_value(input));
        }
    }

    Options options;
    Collector collector;
    Walk walk;
};

TEST(Evaluator, AgreesWithTheModelAfterEveryMoveOfEveryKind) {
    int solutions = 0, refused = 0;
    for (int seed = 0; seed < 30 * AnyConstraints::kinds; ++seed) {
        AnyConstraints any(seed, 5);
        Model& model = any.model;
        model.add(any.posed(seed % AnyConstraints::kinds));
        if (seed % 3 == 0) model.add(any.vars[0] + any.vars[1] + model.bool_var() == 1);
        if (seed % 5 == 0) {
            model.add(rule(make_vars(9, [&](int) { return any.var(); }),
                           [](Tuple values) { return values[0] != values[8] + 1; }));
        }
        if (seed % 2 == 0) model.minimize(3 * Expr(any.any()) + abs(any.var() - any.var()));
        Walker walker(model);
        Evaluator& evaluator = walker.walk.evaluator;
        for (int move = 0; move < 40; ++move) {
            walker.change_some();
            evaluator.settle(Wiring::early);
            if (move % 4 != 0) evaluator.settle(Wiring::late);
            if (move % 4 > 1) evaluator.settle(Wiring::last);
            move % 4 < 2 ? evaluator.undo() : evaluator.commit();

            while (!evaluator.verify_trusted()) {
            }
            const Evaluator afresh(*walker.walk.wiring,
                                   evaluator.values().first(walker.walk.graph.inputs.size()));
            ASSERT_EQ(evaluator.broken().size(), afresh.broken().size()) << seed;
            for (const int demand : walker.walk.demands)
                ASSERT_EQ(evaluator.value(demand), afresh.value(demand)) << seed;
            const std::vector<Value> values = walker.variables();
            const bool is_solution = !model.violation(values);
            ASSERT_TRUE(is_solution || !evaluator.broken().empty()) << seed;
            if (!is_solution) continue;
            ++(evaluator.broken().empty() ? solutions : refused);
            if (!model.objective()) continue;
            const Var cost = model.objective()->cost;
            ASSERT_EQ(walker.walk.cost(), cost.from_raw(values[cost.index()])) << seed;
        }
    }
    EXPECT_GT(solutions, 10'000);
    // It asks for a divisor or an index to be valid even within a statement that need not hold.
    EXPECT_LT(refused, solutions / 20);
}

TEST(Evaluator, ACostThatIsOnlyHeldUpFollowsFromTheDecisions) {
    Model model;
    const Vars xs = model.int_vars(3, 0, 9);
    const Var highest = model.int_var(0, 99);
    for (const Var x : xs) model.add(x + 1 <= highest);
    model.minimize(highest);
    model.hint(xs[1], 6);
    const Walker walker(model);
    EXPECT_EQ(walker.walk.cost(), 7);
    EXPECT_TRUE(walker.walk.evaluator.broken().empty());
}

TEST(Evaluator, CasesAndBooleansThatVouchAreNoDecisions) {
    Model model;
    const Var x = model.int_var(0, 9), y = model.int_var(0, 9), z = model.int_var(0, 9);
    const BoolVars vouches = model.bool_vars(2);
    model.add(only_if(x >= 5, z == y));
    model.add(clause({x >= 5, z == 3}));
    model.add(only_if(vouches[0], x + 2 <= y));
    model.add(only_if(vouches[1], y + 2 <= x));
    model.add(clause({vouches[0], vouches[1]}));
    model.add(clause({vouches[1], y >= 4}));
    model.hint(x, 8);
    model.hint(y, 6);
    const Walker walker(model);
    EXPECT_EQ(walker.walk.graph.limit(), 2);
    EXPECT_EQ(walker.variables(), (std::vector<Value>{0, 8, 6, 6, 0, 1}));
}

/// Every assignment of the decisions is tried.
TEST(Evaluator, DefinitionsLoseNoBestSolution) {
    int smaller = 0;
    for (int seed = 0; seed < 300; ++seed) {
        AnyConstraints any(seed, 4);
        Model& model = any.model;
        const BoolVar b = model.bool_var();
        const Var z = model.int_var(0, 3), slack = model.int_var(0, 4);
        const Atom condition = any.var() >= 1;
        model.add(only_if(condition, z == any.var()));
        model.add(clause({seed % 3 == 0 ? any.var() >= 1 : condition, z == 1}));
        model.add(only_if(b, any.var() + 1 <= z));
        model.add(clause({seed % 4 == 0 ? !Atom(b) : Atom(b), any.var() >= 1}));
        model.add(any.number(-1, 1) * slack + any.var() + z <= 2);
        const Var part = model.int_var(any.number(-9, 1), 9);
        model.add(part == any.number(-1, 1) * slack + any.number(-1, 1) * b + any.var());
        model.minimize(part + any.number(-1, 1) * slack + any.number(-2, 2) * z);
        Walker walker(model);
        Walk& walk = walker.walk;
        std::optional<Value> best;
        std::vector<Value> decisions;
        const std::function<void()> try_all = [&] {
            if (std::ssize(decisions) == walk.graph.limit()) {
                walk.go_to(decisions);
                if (walk.evaluator.broken().empty())
                    best = std::min(walk.cost(), best.value_or(99));
                return;
            }
            for (const Value value : walk.domain(static_cast<int>(decisions.size())).values()) {
                decisions.push_back(value);
                try_all();
                decisions.pop_back();
            }
        };
        try_all();
        ASSERT_EQ(best, solve(model, {.solver = Solver::store}).objective) << seed;
        smaller += best && walk.graph.limit() < 6 ? 1 : 0;
    }
    EXPECT_GT(smaller, 50);
}

TEST(Evaluator, AMoveThatBreaksValuePrecedenceRenamesTheValues) {
    Model model;
    const Vars colors = model.int_vars(9, 0, 2);
    model.add(value_precedence(colors, {0, 1, 2}));
    model.hint(colors[4], 1);
    Walker walker(model);
    walker.walk.evaluator.assign(1, 2);
    walker.walk.evaluator.settle();
    walker.walk.settle_last();
    EXPECT_EQ(walker.variables(), (std::vector<Value>{0, 0, 1, 0, 0, 2, 0, 0, 0, 0}));
}

TEST(Evaluator, ReadingAModelEndsAtTheDeadline) {
    Model model;
    model.add(all_different(model.int_vars(3, 0, 2)));
    EXPECT_NE(graph_of(model), nullptr);
    EXPECT_EQ(graph_of(model, Deadline(0)), nullptr);
}

TEST(Evaluator, BooleansThatSumToOneAreOneDecision) {
    Model model;
    const BoolVars options = model.bool_vars(5);
    model.add(sum(options) == 1);
    model.hint(options[3], 1);
    const Walker walker(model);
    EXPECT_EQ(walker.walk.graph.limit(), 1);
    EXPECT_TRUE(walker.walk.demands.empty());
    EXPECT_EQ(walker.variables(), (std::vector<Value>{0, 0, 0, 0, 1, 0}));
}

TEST(Evaluator, TheLoadsOfBinsAreNoDecisions) {
    Model model;
    const Vars loads = model.int_vars(3, 0, 9);
    model.add(bin_packing(model.int_vars(4, 0, 2), {1, 2, 3, 4}, loads));
    const Walker walker(model);
    EXPECT_EQ(walker.walk.graph.limit(), 4);
    EXPECT_EQ(walker.variables()[loads[0].index()], 10);
    EXPECT_EQ(walker.walk.evaluator.broken().size(), 1U);
}

}  // namespace
}  // namespace bezzel::local
