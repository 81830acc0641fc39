#include <gtest/gtest.h>

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>

#include "support/any_constraint.hpp"

namespace bezzel::testing {
namespace {

TEST(Printing, ShowsAModelMuchAsItWasWritten) {
    Model model;
    const Var x = model.int_var(Domain::of({1, 2, 3, 7}), "x");
    const Var y = model.int_var(-2, 5, "y");
    const Var c = model.enum_var({"red", "green"}, "c");
    model.add(2 * x - y <= 4, "room");
    model.add(c == 1 || (y < 2 && all_different({x, y + 1})));
    model.add(!(abs(x - y) * y == 3 + (x >= 2)));
    model.add(rule([](Value a) { return a != 2; }, 1 - x));
    model.maximize(y);
    EXPECT_EQ(to_string(model),
              "x in {1..3, 7}\n"
              "y in -2..5\n"
              "c in {red, green}\n"
              "2 * x - y <= 4  // room\n"
              "c == green || (y <= 1 && all_different([x, y + 1]))\n"
              "!((abs(x - y) * y) - (x >= 2) == 3)\n"
              "rule([-x + 1])\n"
              "maximize y\n");
}

TEST(Printing, NamesALongCallThatIsUsedTwice) {
    Model model;
    Expr e = model.int_var(0, 1);
    for (int i = 0; i < 100; ++i) e = max(e, e);
    EXPECT_LT(to_string(model, e <= 1).size(), 10'000U);
}

TEST(Kinds, AComparisonAgreesWithItsRule) {
    int compared = 0;
    for (int seed = 0; seed < 10 * AnyConstraints::kinds; ++seed) {
        AnyConstraints draw(seed, 4);
        const Constraint constraint = draw.posed(seed % AnyConstraints::kinds);
        const std::optional<Comparison> comparison = as_comparison(*constraint);
        if (!comparison) continue;
        const Formula formula(comparison->expr);
        for (int round = 0; round < 20; ++round) {
            std::vector<Value> values{0};
            for (const Var x : draw.vars)
                values.push_back(draw.number(draw.model.bounds(x).min, draw.model.bounds(x).max));
            const auto tuple_of = [&](const Vars& vars) {
                std::vector<Value> tuple;
                for (const Var x : vars) tuple.push_back(x.from_raw(values[x.index()]));
                return tuple;
            };
            const std::optional<Wide> value = formula.value(tuple_of(formula.variables()));
            if (!value) continue;
            const Relation relation = comparison->relation;
            const bool holds = relation == Relation::at_most
                                   ? *value <= 0
                                   : (*value == 0) == (relation == Relation::equal);
            ASSERT_EQ(holds, constraint->check(tuple_of(constraint->scope())))
                << to_string(draw.model, constraint);
            ++compared;
        }
    }
    EXPECT_GT(compared, 3000);
}

}  // namespace
}  // namespace bezzel::testing
