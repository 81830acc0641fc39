// A model's own heuristic among the general searches.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/completion.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::test {
namespace {

TEST(Completion, WorksOutWhatFollowsFromTheDecisions) {
    Model model;
    const Vars xs = model.int_vars(3, 0, 9);
    const Var highest = model.int_var(0, 99);
    for (const Var x : xs) model.add(x <= highest);
    model.add(all_different(xs));
    model.maximize(sum(xs) - 2 * highest);
    const Options options;
    Collector collector(model, options, Goal::one);
    Completion completion(collector, xs);
    EXPECT_TRUE(completion.offer(std::vector<Value>{4, 4, 5}));
    EXPECT_TRUE(completion.offer(std::vector<Value>{4, 5, 10}));
    EXPECT_FALSE(collector.has_solution());
    EXPECT_TRUE(completion.offer(std::vector<Value>{4, 6, 5}));
    EXPECT_TRUE(completion.offer(std::vector<Value>{0, 1, 9}));
    EXPECT_THROW(completion.offer(std::vector<Value>{1}), Error);
    const Result result = collector.finish(false, {});
    EXPECT_EQ(result.objective, 3);
    EXPECT_EQ(result.status, Status::solved);
}

class Useless final : public Search {
public:
    Outcome run(std::uint64_t /*work*/) override { return Outcome::paused; }
    [[nodiscard]] Stats stats() const override { return {.solver = "useless"}; }
};

TEST(Portfolio, AHeuristicLeavesTheOthersInPlace) {
    // Only a search that starts from the hint and changes one of the first values can solve this.
    Model model;
    const Vars code = model.int_vars(12, 0, 99);
    model.add(rule(code, [](Tuple v) { return std::ranges::count(v, 42) == 12; }));
    for (int i = 0; i < 12; ++i) model.hint(code[i], i == 0 ? 41 : 42);
    model.add_heuristic([](Collector&, std::uint64_t) { return std::make_unique<Useless>(); });
    const Result result = solve(model, {.time_limit = 120});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_NE(result.stats.solver.find("useless"), std::string::npos);
    EXPECT_NE(result.stats.solver.find("weighting"), std::string::npos);
}

TEST(Portfolio, HintsForEveryVariableAreTheFirstSolutionIfTheyHold) {
    for (const Value second : {3, 4}) {
        Model model;
        const Vars xs = model.int_vars(2, 0, 9);
        model.add(xs[0] != xs[1]);
        model.hint(xs[0] + 1, 5);
        model.hint(xs[1], second);
        const Result result = solve(model, {.presolve = false});
        ASSERT_TRUE(result.solution);
        EXPECT_EQ((*result.solution)[xs[0]], 4);
        EXPECT_EQ(result.stats.nodes == 0, second == 3);
    }
}

}  // namespace
}  // namespace bezzel::test
