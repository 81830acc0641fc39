#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/structure/graph.hpp>

#include "solvers/textbook/models.hpp"

namespace bezzel::testing {
namespace {

bool is_forest_without(const Model& model, const Vars& cut) {
    Vars rest = make_vars(model.variable_count() - 1, [&](int i) { return model.var(i + 1); });
    for (const Var x : cut) std::erase_if(rest, [&](Var y) { return x.same_as(y); });
    const ConstraintGraph graph(model, rest);
    return graph.edges().size() + graph.components().size() == rest.size();
}

TEST(ConstraintGraph, OfAustraliaHasTasmaniaApartAndSouthAustraliaAsItsCutset) {
    const Model model = australia();
    const ConstraintGraph graph(model);
    EXPECT_EQ(graph.degree(model.var(3)), 5);
    EXPECT_EQ(graph.degree(model.var(7)), 0);
    ASSERT_EQ(graph.components().size(), 2);
    EXPECT_EQ(graph.components()[1][0].index(), 7);
    ASSERT_EQ(graph.cycle_cutset().size(), 1);
    EXPECT_EQ(graph.cycle_cutset()[0].index(), 3);
}

TEST(ConstraintGraph, GivesACutsetThatLeavesAForestAndHasNothingToSpare) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        std::vector<std::pair<int, int>> edges(seed % 40);
        for (auto& edge : edges) edge = {1 + random.below(15), 1 + random.below(15)};
        const Model model = colouring(15, 3, edges);
        const Vars cutset = ConstraintGraph(model).cycle_cutset();
        ASSERT_TRUE(is_forest_without(model, cutset)) << seed;
        for (std::size_t i = 0; i < cutset.size(); ++i) {
            Vars fewer = cutset;
            fewer[i] = 0;
            ASSERT_FALSE(is_forest_without(model, fewer)) << seed;
        }
    }
}

TEST(Counting, EliminatesTheVariablesOfAThinGraph) {
    constexpr int length = 100;
    std::vector<std::pair<int, int>> ring;
    for (int i = 1; i <= length; ++i) ring.emplace_back(i, i % length + 1);
    const Result result = count_solutions(colouring(length, 3, ring));
    EXPECT_TRUE(result.count == (Count{1} << length) + 2);
    EXPECT_EQ(result.status, Status::complete);
    EXPECT_THROW(count_solutions(colouring(length, 4, ring)), Error);
    EXPECT_EQ(count_solutions(colouring(length, 3, ring), {.time_limit = 0}).status,
              Status::unknown);
}

/// Boards of these sizes that have nothing to do with each other.
Model boards_apart(const std::vector<int>& sizes) {
    Model model;
    for (const int n : sizes) {
        const Vars queens = model.int_vars(n, 1, n);
        for (const int slope : {-1, 0, 1})
            model.add(all_different(n, [&](int row) { return queens[row] + slope * row; }));
    }
    return model;
}

TEST(Counting, MultipliesTheCountsOfComponents) {
    Model model = boards_apart({10, 6, 9, 10, 8, 1});
    model.int_var(1, 1'000'000'000);
    for (const int threads : {1, 3}) {
        EXPECT_TRUE(count_solutions(model, {.threads = threads}).count ==
                    Count{724} * 4 * 352 * 724 * 92 * 1'000'000'000);
    }
    const Result none = count_solutions(boards_apart({30, 3}));
    EXPECT_TRUE(none.status == Status::complete && none.count == 0);
    EXPECT_EQ(count_solutions(boards_apart({9, 30}), {.time_limit = 0.05}).status, Status::unknown);
}

TEST(ConstraintGraph, WritesGraphvizWithNamesKeptAsText) {
    Model model;
    const Var x = model.int_var(0, 1, R"(a "b" \)");
    model.add(x != model.int_var(0, 1, "c"));
    EXPECT_EQ(ConstraintGraph(model).graphviz(), R"(graph constraints {
  v1 [label="a \"b\" \\"];
  v2 [label="c"];
  v1 -- v2;
}
)");
}

TEST(TreeSolver, NeverBacktracksOnATree) {
    Model model;
    const Vars x = model.int_vars(20, 0, 19);
    for (int i = 1; i < 20; ++i) model.add(x[i] < x[i - 1]);
    const Result result = solve(model, {.solver = Solver::tree});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.stats.values_tried, 20);
}

TEST(TreeSolver, GoesAsDeepAsTheModel) {
    EXPECT_EQ(solve(path_colouring(30'000, 2), {.solver = Solver::tree}).status, Status::solved);
}

TEST(TreeSolver, CountsWithoutListing) {
    const Result path = count_solutions(path_colouring(100, 3), {.solver = Solver::tree});
    EXPECT_TRUE(path.count == Count{3} << 99);
    EXPECT_EQ(path.status, Status::complete);
    EXPECT_THROW(count_solutions(path_colouring(200, 3), {.solver = Solver::tree}), Error);
}

TEST(TreeSolver, SolvesComponentsApart) {
    std::vector<std::pair<int, int>> edges;
    Count expected = 1;
    for (int v = 1; v < 90; v += 3, expected *= 6)
        edges.insert(edges.end(), {{v, v + 1}, {v + 1, v + 2}, {v, v + 2}});
    EXPECT_TRUE(count_solutions(colouring(90, 3, edges), {.solver = Solver::tree}).count ==
                expected);

    edges.insert(edges.end(), {{88, 91}, {89, 91}, {90, 91}});  // the last triangle needs 4 colours
    const Result result = solve(colouring(91, 3, edges), {.solver = Solver::tree});
    EXPECT_EQ(result.status, Status::unsatisfiable);
    EXPECT_LT(result.stats.values_tried, 200);
}

}  // namespace
}  // namespace bezzel::testing
