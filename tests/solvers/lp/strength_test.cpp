// What the relaxation and its cuts prove, and what they may cost. All is counted in work.

#include <cmath>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/learning/learner.hpp>

#include "support/relaxed.hpp"

namespace bezzel::testing {

namespace {

/// None if there is no solution.
std::optional<Value> root_bound(const Model& model, int rounds_of_cuts) {
    Engine engine(model, true);
    if (relax(model, engine, rounds_of_cuts) == nullptr) return std::nullopt;
    return model.objective() ? model.objective()->shown(engine.store().min(engine.cost())) : 0;
}

struct Effort {
    Result result;
    std::uint64_t work;
};
Effort search(const Model& model, bool relaxation, std::uint64_t most_work,
              const Options& options = {}) {
    Collector collector(model, options, Goal::one);
    Learner learner(collector, 0, nullptr, {.relaxation = relaxation});
    const bool exhausted = learner.run(most_work) == Outcome::exhausted;
    return {collector.finish(exhausted, learner.stats()), *learner.work()};
}

/// Each duty needs `crew` people. The result has the number of duties of each person.
Vars add_duties(Model& model, int people, int duties, int crew) {
    const Vars on = model.int_vars(people * duties, 0, 1);
    for (int d = 0; d < duties; ++d)
        model.add(sum(people, [&](int p) { return on[p * duties + d]; }) == crew);
    return make_vars(people, [&](int p) {
        return model.define(sum(duties, [&](int d) { return on[p * duties + d]; }));
    });
}

TEST(Relaxation, SeesThatThereAreTooFewPeople) {
    Model model;
    for (const Var load : add_duties(model, 8, 21, 2)) model.add(load <= 5);
    EXPECT_EQ(root_bound(model, 0), std::nullopt);
    EXPECT_EQ(search(model, true, 1'000'000).result.status, Status::unsatisfiable);
}

TEST(Relaxation, BoundsASumOfSquares) {
    Model model;
    const Vars load = add_duties(model, 10, 14, 4);
    model.minimize(sum(10, [&](int p) { return load[p] * load[p]; }));
    EXPECT_EQ(root_bound(model, 0), 6 * 36 + 4 * 25);
}

TEST(Relaxation, ProvesASpreadWhetherOrNotItMayBranch) {
    Model model;
    const Vars load = add_duties(model, 10, 14, 4);
    model.minimize(max(load) - min(load));
    for (const bool fixed_search : {false, true}) {
        const Result result = search(model, true, 5'000'000, {.fixed_search = fixed_search}).result;
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, 1);
    }
}

TEST(Cuts, ACliqueTakesOneOfAllThatConflict) {
    Model model;
    const BoolVars take = model.bool_vars(9);
    for (int i = 0; i < 9; ++i) {
        for (int j = 0; j < i; ++j) model.add(!take[i] || !take[j]);
    }
    model.maximize(sum(take));
    EXPECT_EQ(root_bound(model, 0), 4);
    EXPECT_EQ(root_bound(model, 1), 1);
}

TEST(Cuts, ACoverCountsTheItemsThatFit) {
    Random random(1);
    Model model;
    std::vector<Value> weights(60);
    for (Value& weight : weights) weight = random.between(1, 1000);
    const BoolVars take = model.bool_vars(60);
    constexpr Value capacity = 15'000;
    model.add(sum(60, [&](int i) { return weights[i] * take[i]; }) <= capacity);
    model.maximize(sum(60, [&](int i) { return (weights[i] + 100) * take[i]; }));

    std::ranges::sort(weights);
    Value fitting = 0;
    for (Value room = capacity; weights[fitting] <= room;) room -= weights[fitting++];
    EXPECT_GT(root_bound(model, 0), capacity + 100 * fitting);
    EXPECT_EQ(root_bound(model, 3), capacity + 100 * fitting);
}

TEST(Cuts, RoundingSeesThatAnOddCycleNeedsOneMore) {
    Model model;
    const Vars x = model.int_vars(7, 0, 9);
    for (int i = 0; i < 7; ++i) model.add(x[i] + x[(i + 1) % 7] >= 5);
    model.minimize(10 * sum(x) + x[0]);
    EXPECT_EQ(root_bound(model, 0), 178);
    EXPECT_GE(root_bound(model, 5), 180);
}

TEST(Cuts, ASumOfRowsChargesForAWholeBatch) {
    Model model;  // lot sizing, in which a sliver of each set-up would allow the day's demand
    Expr cost;
    Var stock = 0;
    for (int day = 0; day < 6; ++day) {
        const Var made = model.int_var(0, 1000), left = model.int_var(0, 1000);
        const BoolVar set_up = model.bool_var();
        model.add(made <= 1000 * set_up);
        model.add(stock + made == left + 50);
        stock = left;
        cost += 300 * set_up + 2 * left;
    }
    model.minimize(cost);
    constexpr Value best = 2 * 300 + 2 * 2 * (100 + 50);
    EXPECT_LT(root_bound(model, 0), best / 2);
    EXPECT_GT(root_bound(model, 10), best - best / 50);
    EXPECT_LE(root_bound(model, 10), best);
}

TEST(Cuts, SubtoursMakeATourLeaveEachCluster) {
    constexpr int n = 12;
    Model model;
    const Vars next = model.int_vars(n, 0, n - 1);
    model.add(circuit(next));
    model.minimize(sum(n, [&](int i) {
        std::vector<Value> way(n);
        for (int j = 0; j < n; ++j) way[j] = i / 3 == j / 3 ? 1 : 100;
        return element(way, next[i]);
    }));
    EXPECT_EQ(root_bound(model, 0), 4 * 100 + 4 * 2);
}

TEST(Cuts, ATripCollectsNoPrizeWithoutGoingThere) {
    constexpr int n = 6;  // home and two neighbours, and three far away with a prize each
    Model model;
    const Vars next = model.int_vars(n, 0, n - 1);
    model.add(subcircuit(next));
    model.add(next[0] != 0);
    model.minimize(sum(n, [&](int i) {
        std::vector<Value> way(n);
        for (int j = 0; j < n; ++j) way[j] = i == j ? 100 * (i / 3) : i / 3 == j / 3 ? 1 : 50;
        return element(way, next[i]);
    }));
    EXPECT_EQ(root_bound(model, 0), 2 * 50 + 2);
}

TEST(Relaxation, ProvesACoverThatLearningAloneDoesNot) {
    Random random(1);
    Model model;
    const BoolVars take = model.bool_vars(500);
    for (int need = 0; need < 100; ++need)
        model.add(sum(20, [&](int) { return take[random.below(500)]; }) >= 1);
    model.minimize(sum(500, [&](int k) { return random.between(1, 100) * take[k]; }));
    constexpr std::uint64_t work = 5'000'000;
    EXPECT_EQ(search(model, false, work).result.status, Status::solved);
    const Effort first = search(model, true, work);
    EXPECT_EQ(first.result.status, Status::optimal);
    EXPECT_EQ(search(model, true, work).work, first.work) << "a run can be repeated";
}

TEST(Relaxation, FadesWhereItIsOfNoUse) {
    Model model;  // pigeons, of which the rows of `!=` know nothing
    const Vars hole = model.int_vars(14, 0, 12);
    for (int i = 0; i < 14; ++i) {
        for (int j = 0; j < i; ++j) model.add(hole[i] != hole[j]);
    }
    for (int i = 2; i < 14; ++i) model.add(hole[i] + hole[i - 1] + hole[i - 2] <= 34);
    constexpr std::uint64_t work = 5'000'000;
    const Effort with = search(model, true, work);
    const Effort without = search(model, false, work);
    EXPECT_GT(10 * with.result.stats.propagations, 8 * without.result.stats.propagations);
}

}  // namespace

}  // namespace bezzel::testing
