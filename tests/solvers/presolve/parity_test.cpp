#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/constraints/rule_kind.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>

#include "support/harness.hpp"

namespace bezzel {
namespace {

/// "The Booleans add up to `total` modulo 2", in one of the ways that people write it.
void add_parity(Model& model, const Vars& bits, Value total, int style) {
    if (style == 0) return model.add(sum(bits) == 2 * model.int_var(0, 2) + total);
    if (style == 1) return model.add(is_remainder(total, model.define(sum(bits)), 2));
    Var rest = bits[0];
    for (const Var bit : std::span(bits).subspan(1)) rest = model.as_bool(rest != bit);
    model.add(rest == total);
}

TEST(ParityPass, KeepsTheSolutionsOfRandomModels) {
    int with_rows = 0;
    int refuted = 0;
    for (int seed = 0; seed < 150 * testing::test_effort(); ++seed) {
        Random random(seed);
        Model model;
        const Vars bits =
            make_vars(6, [&](int i) { return model.int_var(i - 2, i - 1) - (i - 2); });
        for (int rows = 3 + random.below(4); rows > 0; --rows) {
            const Vars some = make_vars(3 + random.below(2), [&](int) {
                const Var bit = bits[random.below(6)];
                return random.below(3) == 0 ? 1 - bit : bit;
            });
            add_parity(model, some, random.below(2), random.below(3));
        }
        model.project_on(bits);
        const Model made = presolve::run(model, presolve::Purpose::search).model;
        const Count expected = count_solutions(model, {Solver::store}).count;
        ASSERT_EQ(count_solutions(made, {Solver::learn}).count, expected) << seed;
        refuted += expected == 0 ? 1 : 0;
        with_rows += std::ranges::any_of(
            made.constraints(), [](const Constraint& c) { return c->tag() == RuleKind::parity; });
    }
    EXPECT_GT(with_rows, 10);
    EXPECT_GT(refuted, 10);
}

TEST(ParityPass, RefutesRowsThatAddUpToOddInAnyWriting) {
    constexpr int rows = 101;
    for (const int style : {0, 1, 2}) {
        Model model;
        const Vars bits = model.int_vars(2 * rows, 0, 1);
        for (int i = 0; i < rows; ++i) {
            add_parity(model,
                       {bits[i], bits[(37 * i + 1) % rows], bits[rows + i],
                        bits[rows + (11 * i + 5) % rows]},
                       1, style);
        }
        const Result result = solve(model, {.time_limit = 60});
        EXPECT_EQ(result.status, Status::unsatisfiable);
        EXPECT_EQ(result.stats.nodes, 0U);
    }
}

TEST(ParityPass, AnOddNumberOfPeopleCannotBePaired) {
    constexpr int people = 31;
    Model model;
    std::vector<Expr> partners(people);
    for (int i = 0; i < people; ++i) {
        for (int j = 0; j < i; ++j) {
            const BoolVar paired = model.bool_var();
            partners[i] += paired;
            partners[j] += paired;
        }
    }
    for (const Expr& count : partners) model.add(count == 1);
    const Result result = solve(model, {.time_limit = 60});
    EXPECT_EQ(result.status, Status::unsatisfiable);
    EXPECT_EQ(result.stats.nodes, 0U);
}

}  // namespace
}  // namespace bezzel
