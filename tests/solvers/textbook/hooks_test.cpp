#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>
#include <bezzel/solvers/solve.hpp>

#include "solvers/textbook/models.hpp"

namespace bezzel::testing {
namespace {

using Moves = std::vector<std::pair<int, Value>>;

Moves assignments_of(const Model& model, Options options) {
    Moves moves;
    options.on_step = [&](const Step& step) {
        if (step.kind == Step::Kind::assign) moves.emplace_back(step.var.index(), step.value);
    };
    solve(model, options);
    return moves;
}

TEST(Orders, DegreeStartsWithSouthAustralia) {
    for (const VarOrder order : {VarOrder::degree, VarOrder::mrv_degree})
        EXPECT_EQ(assignments_of(australia(), {.solver = Solver::fc, .order = order})[0].first, 3);
}

TEST(Orders, MrvCountsTheLegalValuesEvenWithoutLookingAhead) {
    const Model model = colouring(4, 3, {{1, 4}, {3, 4}});
    for (const Solver solver : {Solver::bt, Solver::fc}) {
        EXPECT_EQ(assignments_of(model, {.solver = solver, .order = VarOrder::mrv}),
                  Moves({{1, 0}, {4, 1}, {3, 0}, {2, 0}}));
    }
}

TEST(Orders, LeastConstrainingValueLeavesTheMost) {
    Model model;
    const Vars x = model.int_vars(2, 0, 3);
    model.add(x[1] <= x[0]);
    for (const Solver solver : {Solver::bt, Solver::fc, Solver::mac})
        EXPECT_EQ(assignments_of(model, {.solver = solver, .values = ValueOrder::lcv})[0].second,
                  3);
}

TEST(Hooks, DecideTheOrder) {
    const Options options{
        .solver = Solver::bt,
        .choose_variable = [](const SearchView&,
                              const Vars& candidates) { return candidates.back(); },
        .order_values = [](const SearchView&, Var,
                           std::vector<Value>& values) { std::ranges::reverse(values); }};
    EXPECT_EQ(assignments_of(path_colouring(3, 3), options), Moves({{3, 2}, {2, 1}, {1, 2}}));
}

TEST(Hooks, CanRebuildMrv) {
    Options own{.solver = Solver::fc};
    own.choose_variable = [](const SearchView& view, const Vars& candidates) {
        return std::ranges::min(candidates, {}, [&](Var x) { return view.remaining(x).size(); });
    };
    EXPECT_EQ(assignments_of(queens_model(8), own),
              assignments_of(queens_model(8), {.solver = Solver::fc, .order = VarOrder::mrv}));
}

TEST(Hooks, AreNeverIgnored) {
    const Model model = australia();
    int calls = 0;
    Options options{.order_values = [&](const SearchView&, Var, std::vector<Value>&) { ++calls; }};
    for (const Solver solver :
         {Solver::automatic, Solver::csp, Solver::tree, Solver::min_conflicts}) {
        calls = 0;
        options.solver = solver;
        solve(model, options);
        EXPECT_GT(calls, 0);
    }
    for (const Solver solver : {Solver::store, Solver::learn, Solver::bit_matrix, Solver::ac3}) {
        options.solver = solver;
        EXPECT_THROW(solve(model, options), Error);
    }
}

TEST(Hooks, CannotMakeASearchIncomplete) {
    const Model model = australia();
    const auto drop_one = [](const SearchView&, Var, std::vector<Value>& v) { v.pop_back(); };
    const auto always_first = [&](const SearchView&, const Vars&) { return model.var(1); };
    EXPECT_THROW(solve(model, {.order_values = drop_one}), Error);
    EXPECT_THROW(solve(model, {.choose_variable = always_first}), Error);
}

constexpr std::array searching_solvers{Solver::bt,  Solver::bj,   Solver::cbj,          Solver::fc,
                                       Solver::mac, Solver::tree, Solver::min_conflicts};

TEST(Limits, AHugeDomainIsRefusedByName) {
    Model model;
    model.int_var(0, 1'000'000'000, "salary");
    for (const Solver solver : searching_solvers) {
        try {
            solve(model, {.solver = solver});
            ADD_FAILURE();
        } catch (const Error& error) {
            EXPECT_NE(std::string(error.what()).find("salary"), std::string::npos);
        }
    }
}

TEST(Limits, AStopRequestEndsTheSearchWithNoClaim) {
    for (const Solver solver : searching_solvers) {
        std::stop_source source;
        Model model;
        int checks = 0;
        model.add(rule(model.int_vars(30, 0, 9), [&](Tuple) {
            if (++checks == 100) source.request_stop();
            return false;
        }));
        model.add(all_different(3, [&](int i) { return model.var(i + 1); }));
        EXPECT_EQ(solve(model, {.solver = solver, .stop = source.get_token()}).status,
                  Status::unknown);
        EXPECT_LT(checks, 300);
    }
}

TEST(Limits, TheLimitOnSolutionsHolds) {
    for (const Solver solver : {Solver::cbj, Solver::mac, Solver::tree}) {
        const Result result = count_solutions(australia(), {.solver = solver, .limit = 5});
        EXPECT_TRUE(result.count == 5);
        EXPECT_EQ(result.status, Status::solved);
    }
}

TEST(Limits, AnEmptyDomainAndAnEmptyModelAreAnswered) {
    Model model;
    for (const Solver solver : searching_solvers)
        EXPECT_EQ(solve(model, {.solver = solver}).status, Status::solved);
    model.int_var(1, 0);
    EXPECT_EQ(solve(model, {.solver = Solver::cbj}).status, Status::unsatisfiable);
    EXPECT_EQ(solve(model, {.solver = Solver::min_conflicts}).status, Status::unknown);
}

}  // namespace
}  // namespace bezzel::testing
