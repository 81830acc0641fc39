#include <set>

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::test {
namespace {

/// The solutions are the values of `free`, with all the switches off. Any switch asks for something
/// impossible, which plain search finds out again under each setting of the others.
Model needles(int switches, Value solutions) {
    Model model;
    const Var free = model.int_var(1, solutions);
    const BoolVars on = model.bool_vars(switches);
    const Vars x = model.int_vars(3, 0, 1);
    for (const BoolVar b : on) {
        model.add(x[0] + x[1] + 2 * b != 2 && x[0] + x[1] + 2 * b != 4);
        model.add(x[1] + x[2] + 3 * b != 3 && x[1] + x[2] + 3 * b != 5);
        model.add(x[0] + x[2] + 3 * b != 3 && x[0] + x[2] + 3 * b != 5);
    }
    model.add(x[0] + x[1] != 2);
    model.branch_on({free});
    model.branch_on(on);
    Vars shown = on;
    shown.push_back(free);
    model.project_on(shown);
    return model;
}

Result list_each_once(const Model& model, const Options& options) {
    std::set<std::vector<Value>> seen;
    Result result = solve_all(model, options, [&](const Solution& solution) {
        EXPECT_TRUE(seen.insert(solution[*model.projection()]).second);
    });
    EXPECT_EQ(result.count, seen.size());
    return result;
}

TEST(Listing, LearningFinishesWhatPlainSearchCannot) {
    const Result result = list_each_once(needles(40, 5), {.time_limit = 60});
    EXPECT_EQ(result.status, Status::complete);
    EXPECT_EQ(result.count, 5U);
}

TEST(Listing, TheLimitCountsNewSolutionsOnly) {
    const Result result = list_each_once(needles(40, 5), {.limit = 3});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.count, 3U);
    EXPECT_EQ(list_each_once(needles(40, 5), {.limit = 0}).count, 0U);
}

TEST(Listing, MoreSolutionsThanAreRemembered) {
    const Result result = list_each_once(needles(1, 50'000), {});
    EXPECT_EQ(result.status, Status::complete);
    EXPECT_EQ(result.count, 50'000U);
}

}  // namespace
}  // namespace bezzel::test
