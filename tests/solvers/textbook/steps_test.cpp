// What the steps say of each algorithm's own workings is replayed here, and must add up.

#include <deque>
#include <set>

#include <gtest/gtest.h>

#include <bezzel/solvers/backtracking/hooks.hpp>
#include <bezzel/solvers/solve.hpp>

#include "solvers/textbook/models.hpp"

namespace bezzel::testing {
namespace {

using enum Step::Kind;

std::vector<Step> steps_of(const Model& model, Goal goal, Options options) {
    std::vector<Step> steps;
    options.on_step = [&](const Step& step) { steps.push_back(step); };
    solve(model, goal, options, [](const Solution&) {});
    return steps;
}

TEST(Steps, ArcsAreRevisedInTheOrderOfTheQueue) {
    for (const Solver solver : {Solver::ac3, Solver::mac}) {
        std::deque<Arc> queue;
        std::uint64_t checks = 0;
        int revisions = 0;
        for (const Step& step : steps_of(queens_model(6), Goal::count, {.solver = solver})) {
            ASSERT_EQ(step.kind == revise, !queue.empty());
            ASSERT_EQ(step.kind == revise, step.stats.checks > checks);
            checks = step.stats.checks;
            if (step.kind == revise) {
                ++revisions;
                ASSERT_TRUE(step.var.same_as(queue[0].var));
                ASSERT_TRUE(step.cause.other.same_as(queue[0].by.other));
                for (const Removal& removal : step.removed)
                    ASSERT_TRUE(removal.var.same_as(step.var));
                for (const Arc& arc : step.queued) ASSERT_TRUE(arc.by.other.same_as(step.var));
                queue.pop_front();
            }
            queue.insert(queue.end(), step.queued.begin(), step.queued.end());
            if (step.emptied) queue.clear();
        }
        EXPECT_GE(revisions, 6 * 5);
    }
}

TEST(Steps, ABackjumpGoesToTheLatestOfTheConflictSetAndHandsOnTheRest) {
    int dead_ends = 0;
    for (const Step& step : steps_of(queens_model(8), Goal::one, {.solver = Solver::cbj})) {
        if (step.kind != dead_end) continue;
        ++dead_ends;
        const Vars& own = step.conflict_sets.at(0).members;
        const auto& [target, merged] = step.conflict_sets.at(1);
        ASSERT_TRUE(own.back().same_as(target) && target.same_as(step.back_to.value()));
        EXPECT_TRUE(std::ranges::includes(merged, std::span(own).first(own.size() - 1), {},
                                          &Var::index, &Var::index));
    }
    EXPECT_GT(dead_ends, 0);
}

TEST(Steps, EachMoveOfMinConflictsChangesAValueForOneOfTheBest) {
    constexpr int n = 8;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        std::vector<Value> columns(n + 1, -1);
        for (const Step& step : steps_of(queens_model(n), Goal::one,
                                         {.solver = Solver::min_conflicts, .seed = seed})) {
            if (step.kind == restart) columns.assign(n + 1, -1);
            if (step.kind != move) continue;
            const int row = step.var.index();
            ASSERT_NE(std::exchange(columns[row], step.value), step.value);
            ASSERT_EQ(step.scores.at(step.value), std::ranges::min(step.scores));
            std::set<int> attackers;
            for (int other = 1; other <= n; ++other) {
                const Value gap = std::abs(columns[other] - step.value);
                if (other != row && columns[other] >= 0 &&
                    (gap == 0 || gap == std::abs(other - row)))
                    attackers.insert(other);
            }
            ASSERT_EQ(std::ssize(attackers), step.scores[step.value]);
            for (const Vars& pair : step.conflicts)
                ASSERT_EQ(attackers.erase(pair.at(1).index()), 1U);
            ASSERT_TRUE(attackers.empty());
        }
    }
}

TEST(Steps, TheLastTallyHasTheWholeCount) {
    Count total = 0;
    for (const Step& step : steps_of(australia(), Goal::count, {.solver = Solver::tree})) {
        if (step.kind == tally) total = step.total;
    }
    EXPECT_TRUE(total == 18);
}

}  // namespace
}  // namespace bezzel::testing
