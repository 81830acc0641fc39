// What a user may rely on whatever the model: clear errors, repeatable runs, and a prompt stop.

#include <future>

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/errors.hpp"

namespace bezzel {

namespace {

std::string refusal(Model& model, const Constraint& constraint, const std::string& name = {}) {
    return test::error_of([&] { model.add(constraint, name); });
}

Model shortest_tour(int cities) {
    Model model;
    const Vars next = model.int_vars(cities, 0, cities - 1);
    model.add(circuit(next));
    model.minimize(sum(cities, [&](int from) {
        return element(
            make_vars(cities, [&](int to) { return (from * 37 + to * to * 11 + from * to) % 50; }),
            next[from]);
    }));
    return model;
}

auto fingerprint(const Result& result) {
    const auto values = result.solution.value().values();
    return std::tuple(std::vector(values.begin(), values.end()), result.stats.nodes,
                      result.stats.propagations);
}

TEST(Trust, AVariableOfAnotherModelIsRefused) {
    Model model, other;
    const Var own = model.int_var(0, 3);
    const Var foreign = other.int_var(0, 3);
    for (const Constraint& constraint :
         {own * foreign == 1, all_different({own, foreign}), odd_parity({foreign == 1}),
          own + (foreign == 1) == 1, element({1, 2}, foreign) == own}) {
        EXPECT_EQ(refusal(model, constraint, "mixed"),
                  "cannot add 'mixed': a variable of another model was used in this one");
    }
    EXPECT_THROW(model.minimize(abs(foreign)), Error);
    EXPECT_THROW(model.prefer(foreign == 1), Error);
}

TEST(Trust, AnEmptyDomainIsUnsatisfiable) {
    Model model;
    const Var x = model.int_var(1, 0);
    model.add(5 / x + x % 3 + abs(x) == model.int_var(0, 9));
    model.minimize(x * x);
    for (const Solver solver : {Solver::automatic, Solver::store, Solver::learn}) {
        EXPECT_EQ(solve(model, {.solver = solver}).status, Status::unsatisfiable);
    }
}

TEST(Trust, OverflowIsRefusedByName) {
    Model model;
    const Var x = model.int_var(0, Value{1} << 40);
    EXPECT_TRUE(refusal(model, x * x <= 5, "area").starts_with("cannot add 'area': "));
    EXPECT_EQ(refusal(model, pow(x, 2) <= 5, "area"),
              "cannot add 'area': a power could exceed 2^60");
    EXPECT_EQ(refusal(model, bin_packing_within({x, x}, {max_value, 1}, {5})),
              "cannot add 'bin_packing': its sizes add up to more than 2^60");
    model.add(is_product(Value{1} << 58, x, model.int_var(Value{1} << 59, max_value)));
    EXPECT_EQ(solve(model).status, Status::unsatisfiable);
}

TEST(Trust, MalformedArgumentsAreRefused) {
    EXPECT_EQ(test::error_of([] {
                  return table({1, 2}, {{1, 2}, {1}});
              }),
              "row 1 of a table has 1 values for 2 variables");
    EXPECT_THROW(global_cardinality({1}, {1, 2}, {1}), Error);
    EXPECT_THROW(bin_packing({0}, {}, {1}), Error);
    EXPECT_THROW(max(Vars()), Error);
    const auto nest_for_ever = [] {
        for (Expr e = 1;;) e = abs(e);
    };
    EXPECT_EQ(test::error_of(nest_for_ever), "functions may be nested at most 1000 deep");
}

TEST(Trust, ASharedSubexpressionIsWorkedOutOnce) {
    Model model;
    const Var x = model.int_var(0, 9);
    Expr e = x;
    for (int i = 0; i < 100; ++i) e = max(e, e - 1);
    model.add(e == 4);
    EXPECT_EQ(solve(model).solution.value()[x], 4);
}

TEST(Trust, ALambdaRefusesToTryABillionValues) {
    Model model;
    model.add(rule([](Value v) { return v % 7 == 3; }, model.int_var(0, 1'000'000'000)));
    EXPECT_NE(test::error_of([&] { return solve(model); }).find("must try every value"),
              std::string::npos);
}

TEST(Trust, RunsOnTwoThreadsAtOnceRepeatThoseOnOne) {
    const Model model = shortest_tour(11);
    for (const Solver solver : {Solver::automatic, Solver::store, Solver::learn}) {
        const auto run = [&] { return fingerprint(solve(model, {.solver = solver, .seed = 7})); };
        const auto alone = run();
        auto other = std::async(std::launch::async, run);
        EXPECT_EQ(run(), alone);
        EXPECT_EQ(other.get(), alone);
    }
}

TEST(Trust, AStopEndsALongPropagation) {
    Model model;
    const Vars x = model.int_vars(3, 1, Value{1} << 50);
    std::stop_source stop;
    // These bounds would creep up one step at a time, for ever.
    model.add(is_max(x[0], {x[1], x[2]}) && is_product(x[1] - 1, x[0], model.int_var(1, 2)));
    Engine engine(model, false, Inference::automatic, Deadline(no_time_limit, stop.get_token()));
    stop.request_stop();
    EXPECT_FALSE(engine.propagate());
    EXPECT_TRUE(engine.store().interrupted());
    EXPECT_LT(engine.work(), 10'000U);
}

TEST(Trust, AStopKeepsTheBestSolution) {
    std::stop_source stop;
    const Result result = solve(
        shortest_tour(30), {.stop = stop.get_token(), .on_progress = [&](const Progress& news) {
                                if (news.improved != nullptr) stop.request_stop();
                            }});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_TRUE(result.solution && result.objective > result.bound);
}

TEST(Soft, PenaltiesJoinTheObjectiveInAnyOrder) {
    for (int position = 0; position <= 2; ++position) {
        Model model;
        const Var x = model.int_var(0, 10);
        if (position == 0) model.maximize(x);
        const BoolVar small = model.prefer(x <= 4, 9);
        if (position == 1) model.maximize(x);
        const BoolVar odd = model.prefer(x % 2 == 1, 2);
        if (position == 2) model.maximize(x);
        const Result result = solve(model);
        EXPECT_EQ(result.objective, 3);
        EXPECT_EQ(result.solution.value()[Vars({x, small, odd})], std::vector<Value>({3, 1, 1}));
    }
}

TEST(Soft, ThousandsOfPenaltiesAreAllCounted) {
    Model model;
    const Var x = model.int_var(0, 2);
    for (int i = 0; i < 4200; ++i) model.prefer(x != i % 3, i % 3 == 1 ? 2 : 3);
    const Result result = solve(model);
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, 2800);
    EXPECT_EQ(static_cast<int>(count_solutions(model).count), 3);
    EXPECT_THROW(model.prefer(x == 1, -1), Error);
}

}  // namespace

}  // namespace bezzel
