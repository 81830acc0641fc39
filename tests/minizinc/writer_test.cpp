// A model that is written as FlatZinc and read again has the solutions that it had.

#include <gtest/gtest.h>

#include "reading.hpp"
#include "support/any_constraint.hpp"
#include "support/brute_force.hpp"
#include "support/errors.hpp"

namespace bezzel::test {
namespace {

TEST(FlatZincWriter, KeepsTheSolutionsOfEveryKindOfConstraint) {
    using testing::AnyConstraints;
    for (int seed = 0; seed < 20 * AnyConstraints::kinds && !HasFailure(); ++seed) {
        AnyConstraints draw(seed, 5);
        draw.model.add(draw.posed(seed % AnyConstraints::kinds));
        const std::string text = to_flatzinc(draw.model);
        SCOPED_TRACE(to_string(draw.model) + text);
        const flatzinc::Instance instance = read(text);
        std::set<testing::Assignment> found;
        solve_all(instance.model, [&](const Solution& solution) {
            EXPECT_EQ(instance.violation(solution), std::nullopt);
            testing::Assignment values{0};
            for (const flatzinc::Output& output : instance.outputs)
                values.push_back(solution[output.vars[0]]);
            found.insert(values);
        });
        EXPECT_EQ(found, testing::brute_force(draw.model));
    }
}

TEST(FlatZincWriter, WritesNamesGapsTheProjectionAndTheObjective) {
    Model model;
    const Var x = model.int_var(Domain::of({1, 4}), "a[2], \"b\"");
    const Var y = model.int_var(Domain::of_intervals({{0, 5000}, {9000, 9999}}));
    model.add(y <= 2000 * x);
    model.project_on({x});
    model.maximize(y);
    const std::string text = to_flatzinc(model);
    EXPECT_TRUE(text.starts_with("var {1, 4}: x1_a_2_b :: output_var;\nvar 0..9999: x2;\n"))
        << text;
    EXPECT_EQ(solve(read(text).model).objective, 5000);
}

TEST(FlatZincWriter, RefusesALambdaWithTooManyTuples) {
    Model model;
    model.add(rule(model.int_vars(21, 0, 1), [](Tuple) { return true; }));
    EXPECT_EQ(error_of([&] { return to_flatzinc(model); }),
              "'rule' can be written as FlatZinc only as a table, and has over 2^20 tuples");
}

}  // namespace
}  // namespace bezzel::test
