// Each kind's violation, kept up to date through edits, against the constraint's definition and
// against a violation that is made afresh.

#include <numeric>

#include <gtest/gtest.h>

#include <bezzel/solvers/local/violations/violation.hpp>

#include "support/any_constraint.hpp"

namespace bezzel::local {
namespace {

using bezzel::testing::AnyConstraints;

Value amount_of(const Constraint& constraint, const std::vector<Value>& values) {
    TableIndexes indexes;
    return make_violation(*constraint, values, indexes)->amount();
}

/// `edit` changes some of the values. Returns how often the constraint held.
int follow_edits(const Constraint& constraint, std::vector<Value> values, Random& random,
                 const std::function<void(std::vector<Value>&)>& edit) {
    TableIndexes indexes;
    const auto violation = make_violation(*constraint, values, indexes);
    std::vector<std::vector<Value>> uncommitted;
    int held = 0;
    for (int step = 0; step < 80 && !::testing::Test::HasFailure(); ++step) {
        std::vector<Value> next = values;
        const auto remedy = violation->amount() > 0 ? violation->remedy(random) : std::nullopt;
        if (remedy && remedy->value && random.below(2) == 0) {
            next.at(remedy->position) = *remedy->value;
        } else if (random.below(4) == 0) {
            violation->commit();
            uncommitted.clear();
        } else if (!uncommitted.empty() && random.below(3) == 0) {
            violation->undo();
            next = values = uncommitted.back();
            uncommitted.pop_back();
        } else {
            edit(next);
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i] == next[i]) continue;
            uncommitted.push_back(values);
            violation->set(i, values[i] = next[i]);
        }
        EXPECT_GE(violation->amount(), 0) << constraint->kind();
        EXPECT_EQ(violation->amount(), amount_of(constraint, values)) << constraint->kind();
        EXPECT_EQ(violation->amount() == 0, constraint->check(values)) << constraint->kind();
        held += violation->amount() == 0 ? 1 : 0;
    }
    return held;
}

/// With one value at a time drawn from the range.
int follow_edits(const Constraint& constraint, Interval range, Random& random) {
    return follow_edits(constraint, std::vector<Value>(constraint->scope().size()), random,
                        [&](std::vector<Value>& values) {
                            if (values.empty()) return;
                            values[random.below(values.size())] =
                                random.between(range.min, range.max);
                        });
}

TEST(Violations, AreZeroExactlyWhenARuleOfAnyKindHolds) {
    Random random(1);
    for (int seed = 0; seed < 12 * AnyConstraints::kinds; ++seed)
        follow_edits(AnyConstraints(seed, 5).posed(seed % AnyConstraints::kinds), {-1, 3}, random);
}

TEST(Violations, FollowCyclesThroughSwapsAndStrayArcs) {
    Random random(2);
    int held = 0;
    for (int round = 0; round < 100; ++round) {
        const int size = 2 + round % 25;
        Model model;
        std::vector<Value> next(size);
        for (int node = 0; node < size; ++node) next[node] = (node + 1) % size;
        const auto edit = [&](std::vector<Value>& values) {
            if (round % 3 == 0) values[random.below(size)] = random.between(-1, size);
            for (int swaps = round % 4 == 0 ? 9 : 1; swaps > 0; --swaps)
                std::swap(values[random.below(size)], values[random.below(size)]);
        };
        const Vars vars = model.int_vars(size, 0, size - 1);
        held += follow_edits(round % 2 == 0 ? circuit(vars) : subcircuit(vars), next, random, edit);
    }
    EXPECT_GT(held, 100);
}

TEST(Violations, OfATableOrAnAutomatonAreTheFewestChangesThatMendIt) {
    constexpr int length = 5, symbols = 3, words = 243;
    Random random(3);
    const auto word_of = [](int number) {
        std::vector<Value> word;
        for (int i = 0; i < length; ++i, number /= symbols) word.push_back(number % symbols);
        return word;
    };
    for (int round = 0; round < 20; ++round) {
        Model model;
        const Vars vars = model.int_vars(length, 0, symbols - 1);
        Automaton automaton{.start = 10, .accepting = {20, 30}};
        for (int i = 0; i < 9; ++i) {
            automaton.transitions.push_back(
                {10 * random.below(4), random.below(symbols), 10 * random.below(4)});
        }
        Tuples rows;
        for (int i = 0; i < round * round; ++i) rows.push_back(word_of(random.below(words)));
        for (const Constraint& constraint : {regular(vars, automaton), table(vars, rows)}) {
            follow_edits(constraint, {0, symbols}, random);
            const std::vector<Value> word = word_of(random.below(words));
            Value fewest = length + 1;
            for (int number = 0; number < words; ++number) {
                const std::vector<Value> other = word_of(number);
                if (!constraint->check(other)) continue;
                fewest = std::min(
                    fewest, std::inner_product(word.begin(), word.end(), other.begin(), Value{0},
                                               std::plus(), std::not_equal_to()));
            }
            if (fewest > length) continue;
            EXPECT_EQ(amount_of(constraint, word), fewest);
        }
    }
}

TEST(Violations, FollowSetupsAndCalendars) {
    Random random(4);
    Model model;
    const Tasks tasks(3, {model.int_var(0, 30), model.int_var(0, 9), model.bool_var()});
    const std::vector<std::vector<Value>> table{{0, 2}, {3, 1}};
    const WorkCalendar calendar = WorkCalendar::with_breaks({{3, 6}, {9, 10}});
    for (const Constraint& constraint :
         {no_overlap_with_setups(tasks, SetupTimes(table), {0, 1, 1}),
          no_overlap_with_setups(tasks, SetupTimes(table, {1, 2}), {0, 1, 0}, model.int_var(0, 9)),
          fits_between_breaks(tasks[0], calendar), pauses_over_breaks(tasks[0], 4, calendar),
          pauses_over_breaks(tasks[0], 0, calendar)}) {
        int held = 0;
        for (int round = 0; round < 20; ++round)
            held += follow_edits(constraint, {-1, round}, random);
        EXPECT_GT(held, 50);
    }
}

TEST(Violations, FollowGraphsRectanglesPrecedenceAndCosts) {
    Random random(5);
    std::vector<int> held(8);
    for (int round = 0; round < 30; ++round) {
        Model model;
        Subgraph graph{model.bool_vars(4)};
        for (int i = 0; i < 6; ++i)
            graph.edges.push_back({random.below(4), random.below(4), model.bool_var()});
        const Vars word = model.int_vars(7, 0, 2);
        const Tasks sides(3, {word[0], word[1], model.bool_var()});
        const Automaton counter{0, {{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {1, 2, 0}}, {0}};
        int kind = 0;
        for (const Constraint& constraint :
             {connected(graph), forest(graph), reachable(graph, word[0]), acyclic(graph)})
            held[kind++] += follow_edits(constraint, {0, 2}, random);
        for (const Constraint& constraint :
             {no_overlap_2d(sides, sides), no_overlap_2d_strict(sides, sides),
              value_precedence(word, {2, 0, 3}),
              cost_regular(word, counter, {0, 1, -1, 2, 1}, model.int_var(-9, 9))})
            held[kind++] += follow_edits(constraint, {-1, 3}, random);
    }
    for (const int times : held) EXPECT_GT(times, 20);
}

TEST(Violations, FallAsTheValuesComeCloser) {
    Model model;
    const Vars x = model.int_vars(4, 0, 99);
    const Constraint ordered = lex_less({x[0], x[1]}, {x[2], x[3]});
    EXPECT_EQ(amount_of(ordered, {5, 9, 5, 2}), 7);
    EXPECT_EQ(amount_of(ordered, {5, 2, 5, 2}), 1);
    const Constraint in_shift =
        fits_between_breaks({x[0], 2}, WorkCalendar::with_breaks({{10, 20}}));
    EXPECT_EQ(amount_of(in_shift, {11, 2, 1}), 3);
    EXPECT_EQ(amount_of(in_shift, {19, 2, 1}), 1);
    const Constraint machine =
        no_overlap_with_setups({{x[0], 2}, {x[1], 2}}, SetupTimes({{0, 5}, {5, 0}}));
    EXPECT_EQ(amount_of(machine, {0, 2, 1, 1, 3, 2, 1, 1, 1}), 4);
    EXPECT_EQ(amount_of(circuit(x), {1, 0, 3, 2}), 2);
    EXPECT_EQ(amount_of(is_arg_max(x[3], {x[0], x[1], x[2]}), {4, 4, 5, 1}), 2);
}

}  // namespace
}  // namespace bezzel::local
