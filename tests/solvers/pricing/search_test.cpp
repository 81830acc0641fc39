// The pricing search alone, on small rosters in several spellings, against a complete search.

#include <thread>

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/constraints/cost_regular.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>
#include <bezzel/solvers/pricing/problem.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/pricing.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

enum class Spelling { by_person, by_day, booleans };

/// Duty 0 is a day off, and there are two shifts.
class Roster {
public:
    Roster(int people, int days, Spelling spelling)
        : people_(people), days_(days), cells_(people * days) {
        for (int i = 0; i < people * days; ++i) {
            Var& cell = cells_[spelling == Spelling::by_day ? i % people * days + i / people : i];
            if (spelling != Spelling::booleans) {
                cell = model.int_var(0, 2);
                continue;
            }
            const BoolVars duty = model.bool_vars(3);
            model.add(sum(duty) == 1);
            cell = model.define(Var(duty[1]) + 2 * Expr(Var(duty[2])));
        }
        for (int person = 0; person < people; ++person) {
            for (int day = 1; day < days; ++day)
                model.add(at(person, day - 1) != 2 || at(person, day) != 1);
        }
    }

    [[nodiscard]] Var at(int person, int day) const { return cells_[person * days_ + day]; }
    [[nodiscard]] Vars line(int person, int first = 0, int length = 0) const {
        return make_vars(length > 0 ? length : days_,
                         [&](int day) { return at(person, first + day); });
    }
    [[nodiscard]] Vars column(int day) const {
        return make_vars(people_, [&](int person) { return at(person, day); });
    }

    void add_own_rule(int person, Random& random) {
        const int day = random.below(days_ - 2);
        // No two days off in a row, at the price of a change of state.
        const Automaton automaton{
            0, {{0, 0, 1}, {0, 1, 0}, {0, 2, 0}, {1, 1, 0}, {1, 2, 0}}, {0, 1}};
        switch (random.below(8)) {
            case 0: return model.add(regular(line(person), automaton));
            case 1: {
                const Var total = model.int_var(-50, 50);
                cost += total;
                return model.add(cost_regular(line(person), automaton, {2, 0, 1, -1, 3}, total));
            }
            case 2:
                for (int first = 0; first + 3 <= days_; ++first)
                    model.add(count(line(person, first, 3), 0) >= 1);
                return;
            case 3: return model.add(count(line(person), 2) <= random.below(3));
            case 4: cost += 2 * abs(sum(line(person)) - days_); return;
            case 5:
                cost += 3 * max(sum(days_ - 1,
                                    [&](int i) { return at(person, i) != at(person, i + 1); }) -
                                    1,
                                0);
                return;
            case 6: return model.add(forbidden_table(line(person, day, 2), {{1, 1}, {0, 2}}));
            default:
                model.add(rule([](Value a, Value b) { return (a + b) % 3 != 1; }, at(person, day),
                               at(person, day + 2)));
        }
    }

    void add_cover(int day, Random& random) {
        const Expr early = model.define(count(column(day), 1)), late = count(column(day), 2);
        cost += 7 * max(1 - late, 0) + max(late - 1, 0);
        cost += random.between(1, 3) * Expr(at(random.below(people_), day) != random.below(3));
        switch (random.below(4)) {
            case 0: return model.add(early >= 1);
            case 1: cost += (early - 2) * (early - 2); return;
            case 2: cost += 5 * Expr(early < 2); return;
            default: {
                const Var lack = model.int_var(0, 2), surplus = model.int_var(0, people_);
                model.add(early + lack - surplus == 2);
                cost += 6 * lack + surplus;
            }
        }
    }

    void add_all(Random& random) {
        for (int i = 0; i < 2 * people_; ++i) add_own_rule(i % people_, random);
        for (int day = 0; day < days_; ++day) add_cover(day, random);
    }

    Model model;
    Expr cost;

private:
    int people_, days_;
    Vars cells_;
};

TEST(Pricing, FindsTheBestAndBoundsItInEverySpelling) {
    int possible = 0, best = 0, tight = 0;
    for (int seed = 0; seed < 36; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Roster roster(4, 4, static_cast<Spelling>(seed % 3));
        roster.add_all(random);
        roster.model.minimize(roster.cost);
        const std::optional<Value> optimum =
            solve(roster.model, {.solver = Solver::learn}).objective;
        const Model model = seed % 2 == 0
                                ? roster.model
                                : presolve::run(roster.model, presolve::Purpose::search).model;
        const std::optional<Result> result = price(model, 150'000);
        if (!optimum) continue;
        ++possible;
        if (!result) continue;
        EXPECT_LE(result->bound, optimum);
        best += result->objective == optimum ? 1 : 0;
        tight += *result->bound + 3 >= *optimum ? 1 : 0;
    }
    EXPECT_GT(possible, 25);
    EXPECT_GE(best, possible * 3 / 4);
    EXPECT_GE(tight, possible / 2);
}

TEST(Pricing, TellsRowsFromColumnsDespiteRulesBetweenPeople) {
    for (const Spelling spelling : {Spelling::by_person, Spelling::by_day, Spelling::booleans}) {
        Roster roster(6, 14, spelling);
        Model& model = roster.model;
        for (int day = 0; day < 14; ++day) {
            model.add(count(roster.column(day), 1) >= 2);
            model.add(roster.at(0, day) != 2 || roster.at(1, day) != 2);
        }
        for (int person = 0; person < 6; ++person) model.add(count(roster.line(person), 0) >= 4);
        model.add(
            rule([](Value a, Value b) { return a * b != 2; }, roster.at(2, 3), roster.at(5, 9)));
        const auto problem = pricing::problem_of(model, Deadline());
        ASSERT_TRUE(problem);
        ASSERT_EQ(problem->rows.size(), 6U);
        for (const pricing::Row& row : problem->rows) {
            EXPECT_EQ(row.size(), 14);
            EXPECT_EQ(row.counters.size(), 1U);
        }
        EXPECT_EQ(problem->ties.size(), 28U);
        EXPECT_EQ(problem->sides.size(), 1U);
        EXPECT_EQ(price(model, 1'000'000)->status, Status::solved);
    }
}

/// No rule links the days before a leave to those after it, but a lambda links two people's.
TEST(Pricing, KeepsARowWholeAcrossALeave) {
    Roster roster(6, 14, Spelling::by_person);
    Model& model = roster.model;
    for (int day = 0; day < 14; ++day) {
        if (day != 5) model.add(count(roster.column(day), 1) >= 1);
    }
    for (int person = 0; person < 6; ++person) {
        model.add(roster.at(person, 5) == 0);
        model.add(count(roster.line(person), 0) >= 4);
        model.add(count({roster.at(person, 1), roster.at(person, 4), roster.at(person, 6),
                         roster.at(person, 9), roster.at(person, 12)},
                        2) <= 2);
    }
    model.add(rule([](Value a, Value b) { return a * b != 2; }, roster.at(2, 3), roster.at(4, 9)));
    const Model smaller = presolve::run(model, presolve::Purpose::search).model;
    const auto problem = pricing::problem_of(smaller, Deadline());
    ASSERT_TRUE(problem);
    EXPECT_EQ(problem->rows.size(), 6U);
    for (const pricing::Row& row : problem->rows) EXPECT_EQ(row.size(), 13);
}

TEST(Pricing, KeepsTheTotalsOfALongRowAndALambdaOverEverything) {
    constexpr int people = 6, days = 300;
    Roster roster(people, days, Spelling::by_person);
    Vars all;
    for (int person = 0; person < people; ++person) {
        roster.model.add(count(roster.line(person), 0) == days / 3);
        roster.model.add(count(roster.line(person), 2) <= days / 3);
        all = joined(std::move(all), roster.line(person));
    }
    for (int day = 0; day < days; ++day) {
        for (const int shift : {1, 2}) roster.cost += max(2 - count(roster.column(day), shift), 0);
    }
    roster.model.add(
        rule(all, [](Tuple duties) { return std::ranges::count(duties, 2) % 2 == 0; }));
    roster.model.minimize(roster.cost);
    EXPECT_LE(price(roster.model, 8'000'000)->objective.value_or(days), 10);
}

TEST(Pricing, ThreadsPlanOneSolutionTogether) {
    constexpr int people = 16, days = 70;
    Roster roster(people, days, Spelling::by_person);
    for (int person = 0; person < people; ++person)
        roster.model.add(count(roster.line(person), 0) >= 20);
    for (int day = 0; day < days; ++day) {
        for (const int shift : {1, 2}) roster.cost += abs(count(roster.column(day), shift) - 5);
    }
    roster.model.add(
        rule([](Value a, Value b) { return a * b != 2; }, roster.at(2, 3), roster.at(5, 9)));
    roster.model.minimize(roster.cost);
    const Options options;
    Collector collector(roster.model, options, Goal::one);
    PricingSearches searches(collector);
    const auto search = [&](std::uint64_t seed) { searches.make(seed)->run(3'000'000); };
    { const std::jthread one(search, 1), other(search, 2); }
    EXPECT_LE(collector.cutoff(), 10);
}

/// The cost of each move is on places alone, and the demand on places and tasks together.
TEST(Pricing, JoinsTheCellsOfTwoArrays) {
    constexpr int vehicles = 6, hours = 10;
    Model model;
    const Vars place = model.int_vars(vehicles * hours, 0, 2),
               serves = model.bool_vars(vehicles * hours);
    for (int i = 0; i < vehicles * hours; ++i) {
        if (i % hours > 0) model.add(serves[i] == 0 || place[i] == place[i - 1]);
    }
    for (int hour = 0; hour < hours; ++hour) {
        for (int where = 0; where < 3; ++where) {
            const auto is_there = [&](int one) {
                return serves[one * hours + hour] == 1 && place[one * hours + hour] == where;
            };
            model.add(sum(vehicles, is_there) >= 1 + (hour / 3 % 3 == where ? 1 : 0));
        }
    }
    const auto problem = pricing::problem_of(model, Deadline());
    ASSERT_TRUE(problem);
    EXPECT_EQ(problem->rows.size(), vehicles);
    EXPECT_EQ(problem->rows[0].size(), hours);
    EXPECT_EQ(problem->ties.size(), 3 * hours);
    EXPECT_TRUE(problem->sides.empty());
    EXPECT_EQ(price(model, 1'000'000)->status, Status::solved);
}

TEST(Pricing, PlansLotsUnderRunningStocksAndACapacity) {
    constexpr int items = 4, periods = 5;
    for (int seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Model model;
        std::vector<Expr> loads(periods);
        Expr cost;
        for (int item = 0; item < items; ++item) {
            Var stock = 1;
            for (Expr& load : loads) {
                const Var made = model.int_var(0, 3), left = model.int_var(0, 4);
                model.add(left == stock + made - random.below(3));
                load += (5 + item) * made;
                cost += (stock = left) + 4 * Expr(made > 0);
            }
        }
        for (const Expr& load : loads) model.add(load <= 40);
        model.minimize(cost);
        const std::optional<Value> optimum = solve(model, {.solver = Solver::learn}).objective;
        const std::optional<Result> result = price(model, 300'000);
        ASSERT_TRUE(optimum && result && result->objective);
        EXPECT_LE(result->bound, optimum);
        EXPECT_LE(result->objective, *optimum + 2);
    }
}

TEST(Pricing, LeavesWhatItCannotReadToPropagation) {
    Random random(1);
    Roster roster(4, 7, Spelling::by_person);
    for (int day = 0; day < 7; ++day) roster.add_cover(day, random);
    const Var root = roster.model.int_var(0, 1000);
    roster.model.add(root * root >= 100 * sum(roster.line(0)) + 1);
    roster.model.minimize(roster.cost);
    EXPECT_TRUE(price(roster.model, 1'000'000)->solution);
}

TEST(Pricing, NeverBoundsAnyModelTooHigh) {
    int bounded = 0;
    for (int seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        RandomModel random(seed, 6, 4);
        random.model.group({random.vars.begin(), random.vars.begin() + 3});
        random.model.group({random.vars.begin() + 3, random.vars.end()});
        const Expr cost =
            random.expr() + 3 * Expr(random.constraint(1)) + max(random.expr(), random.expr());
        random.model.minimize(cost - abs(random.expr()));
        const std::optional<Value> optimum =
            solve(random.model, {.solver = Solver::store}).objective;
        const std::optional<Result> result = price(random.model, 15'000);
        if (!optimum || !result) continue;
        EXPECT_LE(result->bound, optimum);
        bounded += result->bound == optimum ? 1 : 0;
    }
    EXPECT_GT(bounded, 10);
}

TEST(Pricing, PassesOverOtherShapes) {
    Model queens;
    const Vars column = queens.int_vars(8, 0, 7);
    for (const int slope : {-1, 0, 1})
        queens.add(all_different(make_vars(8, [&](int row) { return column[row] + slope * row; })));
    EXPECT_FALSE(price(queens, 1));
}

}  // namespace
}  // namespace bezzel::testing
