#include <deque>

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/learning/partial_sums.hpp>

#include "support/brute_force.hpp"

namespace bezzel {
namespace {

using testing::Assignment;

/// A long equation that defines a total, over views that may repeat or be constant, and clauses.
struct LongEquation {
    explicit LongEquation(int seed) : random(seed) {
        for (int i = 0; i < 6; ++i) {
            const Value min = random.between(-2, 2);
            vars.push_back(model.int_var(Domain::of({min, min + random.between(1, 3)})));
        }
        total = model.int_var(-20, 20);
        std::vector<Term> terms{{-random.between(1, 2), total}};
        for (Value i = random.between(10, 40); i > 0; --i) {
            const Var x = random.below(8) == 0 ? Var(1) : any();
            terms.push_back({random.between(-2, 2), random.below(3) == 0 ? 1 - x : x});
        }
        model.add(linear(terms, Relation::equal, random.between(-3, 3)));
        for (int i = 0; i < 3; ++i) model.add(clause({atom(), atom(), atom()}));
    }

    Var any() { return vars[random.below(vars.size())]; }
    Atom atom() {
        const Var x = any();
        const Atom least = x == model.bounds(x).min;
        return random.below(2) == 0 ? least : !least;
    }

    Random random;
    Model model;
    Vars vars;
    Var total;
};

bool holds(Atom atom, const Assignment& values) {
    return holds_at(atom, subject_of(atom).from_raw(values[atom.index()]));
}

TEST(PartialSums, KeepTheSolutionsAndTheOptimum) {
    int split = 0;
    for (int seed = 0; seed < 60; ++seed) {
        LongEquation drawn(seed);
        split += with_partial_sums(drawn.model) ? 1 : 0;
        const std::set<Assignment> expected = testing::brute_force(drawn.model);
        const Options options{.clause_memory = seed % 3 == 0 ? 0U : 1U << 20};

        std::vector<Assignment> listed;
        Collector all(drawn.model, options, Goal::all, [&](const Solution& found) {
            listed.emplace_back(found.values().begin(), found.values().end());
        });
        ASSERT_EQ(Learner(all, seed).run(unlimited_work), Outcome::exhausted);
        std::ranges::sort(listed);
        ASSERT_EQ(listed, std::vector(expected.begin(), expected.end())) << seed;

        drawn.model.minimize(drawn.total);
        std::optional<Value> least;
        for (const Assignment& values : expected)
            least = std::min(least.value_or(max_value), values[drawn.total.index()]);
        Collector best(drawn.model, options, Goal::one);
        const Outcome outcome = Learner(best, seed).run(unlimited_work);
        const Result result = best.finish(outcome == Outcome::exhausted, {});
        ASSERT_EQ(result.status, least ? Status::optimal : Status::unsatisfiable) << seed;
        ASSERT_EQ(result.objective, least) << seed;
    }
    EXPECT_GT(split, 30);
}

TEST(PartialSums, LeaveCoresThatRuleOutEverySolution) {
    int cores = 0;
    for (int seed = 0; seed < 40; ++seed) {
        LongEquation drawn(seed);
        const std::vector assumed{drawn.atom(), drawn.total >= 3, drawn.atom(), drawn.total <= 4};
        const Options options;
        Collector collector(drawn.model, options, Goal::one);
        Learner learner(collector, seed);
        learner.assume(assumed);
        if (learner.run(unlimited_work) != Outcome::exhausted) {
            for (const Atom atom : assumed) EXPECT_TRUE(holds(atom, collector.best())) << seed;
            continue;
        }
        ++cores;
        for (const Assignment& values : testing::brute_force(drawn.model)) {
            EXPECT_FALSE(std::ranges::all_of(learner.core(), [&](int position) {
                return holds(assumed[position], values);
            })) << seed;
        }
    }
    EXPECT_GT(cores, 10);
}

TEST(PartialSums, LeaveOutSumsThatFailInFewWaysOrCouldOverflow) {
    Model model;
    model.add(sum(model.int_vars(30, 0, 1)) == 1);
    model.add(sum(model.int_vars(30, 0, 1)) <= 15);
    model.add(sum(model.int_vars(30, -max_value / 64, max_value / 64)) == 0);
    EXPECT_FALSE(with_partial_sums(model));
    model.add(sum(model.int_vars(30, 0, 1)) == 15);
    EXPECT_TRUE(with_partial_sums(model));
}

/// The fewest vertices that touch every edge of separate triangles: two of each.
Model triangles(int count) {
    Model model;
    const Vars chosen = model.int_vars(3 * count, 0, 1);
    for (int i = 0; i < 3 * count; ++i)
        model.add(clause({chosen[i] == 1, chosen[i - i % 3 + (i + 1) % 3] == 1}));
    model.minimize(sum(chosen));
    return model;
}

TEST(PartialSums, ProveWhatClausesOverTheTermsCannot) {
    const Model model = triangles(30);
    const Options options;
    for (const bool partial_sums : {true, false}) {
        Collector collector(model, options, Goal::one);
        Learner learner(collector, 0, nullptr, {.relaxation = false, .partial_sums = partial_sums});
        EXPECT_EQ(learner.run(1'000'000), partial_sums ? Outcome::exhausted : Outcome::paused);
        EXPECT_EQ(collector.cutoff(), 59);
    }
}

TEST(Learner, StylesSearchDifferently) {
    const Model model = triangles(30);
    const Options options;
    std::set<std::uint64_t> failures;
    for (int style = 0; style < 4; ++style) {
        Collector collector(model, options, Goal::one);
        Learner learner(collector, style, nullptr, {.relaxation = false});
        learner.run(200'000);
        failures.insert(learner.stats().failures);
    }
    EXPECT_EQ(failures.size(), 4U);
}

TEST(Learner, StylesUnderstandEachOthersClauses) {
    const Model model = triangles(30);
    const Options options;
    Collector collector(model, options, Goal::one);
    ClauseExchange exchange;
    std::deque<Learner> learners;
    for (int style = 0; style < 4; ++style) learners.emplace_back(collector, style, &exchange);
    for (int turn = 0; learners[turn % 4].run(2000) == Outcome::paused;) ++turn;
    EXPECT_EQ(collector.cutoff(), 59);
}

TEST(Learner, AimsAtValuesThatAreNoSolution) {
    Model model;
    const Vars x = model.int_vars(5, 1, 5);
    model.add(all_different(x));
    const Options options;
    Collector collector(model, options, Goal::one);
    Learner learner(collector);
    learner.aim_at(std::vector<Value>{0, 5, 5, 9, -1, 2});
    EXPECT_EQ(learner.run(unlimited_work), Outcome::stopped);
    EXPECT_TRUE(collector.has_solution());
}

}  // namespace
}  // namespace bezzel
