// Tests a constraint against its own definition:
//
//     TEST(Harness, Product) {
//         test_constraint([](Draw& d) { return is_product(d.var(-9, 9), d.var(-3, 3), d.var(-3,
//         3)); });
//     }
//
// Each round draws new arguments. The constraint is posted as it is, negated, and under a
// condition; with and without learning, it must have the solutions that brute force finds, and
// sound reasons, and its linear relaxation must allow them. Set BEZZEL_TEST_EFFORT=100 for a
// hundred times the rounds.

#pragma once

#include <cstdlib>

#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/audit.hpp"
#include "support/draw.hpp"
#include "support/relaxed.hpp"

namespace bezzel::testing {

using MakeConstraint = std::function<Constraint(Draw&)>;

struct Trial {
    int rounds = 40;
    bool wide = true;  ///< In some rounds, post it on domains that are two billion wide.
};

inline int test_effort() {
    const char* effort = std::getenv("BEZZEL_TEST_EFFORT");  // NOLINT(concurrency-mt-unsafe)
    return effort == nullptr ? 1 : std::stoi(effort);
}

/// One round in four is negated and one is conditional.
inline Model posed_model(const MakeConstraint& make, int round, bool wide) {
    Draw draw(round, wide);
    const Atom condition = round % 4 == 3 ? draw.atom() : always;
    const Constraint constraint = make(draw);
    draw.model.add(round % 4 == 2   ? !constraint
                   : round % 4 == 3 ? implies(condition, constraint)
                                    : constraint);
    for (int i = 1; wide && i < draw.model.variable_count(); ++i) {
        const Var x = draw.model.var(i);
        const Domain& domain = draw.domains[i];
        draw.model.add(x >= domain.min() && x <= domain.max());
        for (Value v = domain.min(); v < domain.max(); ++v) {
            if (!domain.contains(v)) draw.model.add(x != v);
        }
    }
    return draw.model;
}

/// The solutions of that model, from nothing but the constraint's own `check`.
inline std::set<Assignment> expected_solutions(const MakeConstraint& make, int round) {
    Draw draw(round, false);
    const Constraint condition = round % 4 == 3 ? draw.atom() : always;
    const Constraint constraint = make(draw);
    const Constraint opposite =
        rule(constraint->scope(), [&](Tuple v) { return !constraint->check(v); });
    draw.model.add(round % 4 == 2 ? opposite : !condition || constraint);
    return brute_force(draw.model);
}

inline void test_constraint(const MakeConstraint& make, Trial trial = {}) {
    constexpr std::array inferences{Inference::automatic, Inference::arc_consistency,
                                    Inference::automatic, Inference::forward_checking,
                                    Inference::automatic};
    std::size_t solutions = 0;
    for (int round = 0; round < trial.rounds * test_effort(); ++round) {
        SCOPED_TRACE("round " + std::to_string(round));
        const std::set<Assignment> expected = expected_solutions(make, round);
        const Model model = posed_model(make, round, trial.wide && round % 3 == 2);
        const Inference inference = inferences[round % inferences.size()];
        ASSERT_EQ(Audit(model, false, inference, round).run(), expected) << "without learning";
        ASSERT_EQ(Audit(model, true, inference, round).run(), expected) << "with reasons";
        expect_relaxation_allows(model, expected);
        if (::testing::Test::HasFailure()) return;
        const Result learnt = count_solutions(model, {Solver::learn, inference});
        ASSERT_TRUE(learnt.status == Status::complete && learnt.count == expected.size())
            << "the learning search counts " << static_cast<std::size_t>(learnt.count) << " of "
            << expected.size();
        if (round % 4 < 2) solutions += expected.size();
    }
    EXPECT_GT(solutions, 0U) << "the arguments drawn never satisfy the constraint";
}

}  // namespace bezzel::testing
