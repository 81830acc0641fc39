// The propagators infer as much as docs/constraints.md says. The harness shows that it is sound.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/runtime/random.hpp>

#include "support/brute_force.hpp"

namespace bezzel {

namespace {

using MakeOverVars = std::function<Constraint(const Vars&, Random&)>;

/// After each of some random decisions, every value (or every bound) is part of a solution.
void expect_supports(const Model& model, bool learning, bool bounds_only, Random& random) {
    std::set<testing::Assignment> solutions = testing::brute_force(model);
    Engine engine(model, learning);
    const Store& store = engine.store();
    bool consistent = engine.propagate();
    for (int step = 0; consistent && step < 8; ++step) {
        for (int i = 1; i < model.variable_count(); ++i) {
            const Var x = model.var(i);
            store.for_each_value(x, [&](Value v) {
                if (bounds_only && v != store.min(x) && v != store.max(x)) return;
                EXPECT_TRUE(
                    std::ranges::any_of(solutions, [&](const auto& s) { return s[i] == v; }));
            });
        }
        const Var x = model.var(1 + random.below(model.variable_count() - 1));
        if (store.fixed(x)) continue;
        const Value lost = bounds_only
                               ? store.min(x)
                               : store.next_value(x, random.between(store.min(x), store.max(x)));
        std::erase_if(solutions, [&](const auto& s) { return s[x.index()] == lost; });
        consistent = engine.decide(x != lost);
    }
}

void expect_consistency(bool bounds_only, const MakeOverVars& make) {
    for (int seed = 0; seed < 30; ++seed) {
        Random random(seed);
        Model model;
        const Vars vars = make_vars(
            5, [&](int) { return model.int_var(random.between(0, 2), random.between(3, 4)); });
        model.add(make(vars, random));
        expect_supports(model, seed % 2 == 0, bounds_only, random);
    }
}

TEST(Strength, AllDifferent) {
    expect_consistency(true,
                       [](const Vars& x, Random&) { return all_different(x, Strength::bounds); });
    expect_consistency(false,
                       [](const Vars& x, Random&) { return all_different(x, Strength::domain); });
}

TEST(Strength, MaximumAndOrder) {
    expect_consistency(true, [](const Vars& x, Random&) {
        return is_max(x[0], {x[1], x[2], x[3] - 1});
    });
    expect_consistency(false, [](const Vars& x, Random&) {
        return lex_less({x[0], x[1]}, {x[2] - 1, x[3] - 2});
    });
}

TEST(Strength, Element) {
    expect_consistency(false, [](const Vars& x, Random&) {
        return is_element(x[0], {x[1], x[2] - 2, 4}, x[3] - 1);
    });
    expect_consistency(false, [](const Vars& x, Random&) {
        return is_element(x[0], {4, 2, 2, 0, 4}, x[1]);
    });
}

TEST(Strength, Table) {
    expect_consistency(false, [](const Vars& x, Random& random) {
        Tuples rows(random.between(20, 600));
        for (auto& row : rows)
            std::generate_n(std::back_inserter(row), x.size(),
                            [&] { return random.between(0, 4); });
        return table(x, rows);
    });
}

TEST(Strength, Regular) {
    expect_consistency(false, [](const Vars& x, Random& random) {
        Automaton automaton{.accepting = {1}};
        for (int i = 0; i < 14; ++i)
            automaton.transitions.push_back(
                {random.below(3), random.between(0, 4), random.below(3)});
        return regular(x, automaton);
    });
}

TEST(Strength, ThePackingBoundSeesWastedRoom) {
    Model model;
    model.add(bin_packing_within(model.int_vars(5, 0, 2), {7, 7, 4, 4, 4}, {10, 10, 10}));
    EXPECT_FALSE(Engine(model).propagate());
}

TEST(Strength, ACircuitMustBeConnected) {
    Model model;
    model.add(circuit(joined(model.int_vars(4, 0, 3), model.int_vars(4, 4, 7))));
    EXPECT_FALSE(Engine(model).propagate());
}

}  // namespace

}  // namespace bezzel
