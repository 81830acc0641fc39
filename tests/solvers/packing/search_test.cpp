#include <gtest/gtest.h>

#include <bezzel/solvers/packing/search.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>
#include <bezzel/solvers/solve.hpp>

#include "models.hpp"
#include "support/harness.hpp"

namespace bezzel::testing {
namespace {

/// What the search makes of the model with no other beside it; nothing if it passes.
std::optional<Result> alone(const Model& model, std::uint64_t work) {
    const Options options;
    Collector collector(model, options, Goal::one);
    const std::unique_ptr<Search> search = make_packing_search(collector, 1);
    if (!search) return std::nullopt;
    Outcome outcome = Outcome::paused;
    while (outcome == Outcome::paused && *search->work() < work) outcome = search->run(work / 8);
    return collector.finish(outcome == Outcome::exhausted, search->stats());
}

Model presolved(const Model& model) {
    return presolve::run(model, presolve::Purpose::search).model;
}

/// The collector checks each solution, so what is left to check is the claims.
void expect_no_false_claim(const Model& model, const Result& found, const Result& truth) {
    if (found.status == Status::unsatisfiable) {
        EXPECT_EQ(truth.status, Status::unsatisfiable);
    } else if (found.bound && truth.objective) {
        const Objective& objective = *model.objective();
        EXPECT_LE(objective.shown(*found.bound), objective.shown(*truth.objective));
    }
}

Allocation small_allocation(Random& random, bool sizes_vary) {
    const int items = 4 + random.below(3), places = random.below(8) == 0 ? 2 : 3 + random.below(2);
    const Value largest = random.below(4) == 0 ? 2 : 9;
    const bool are_alike = random.below(2) == 0;
    Allocation data;
    Value total = 0;
    for (int item = 0; item < items; ++item) {
        const Value size = random.below(12) == 0 ? 0 : random.between(1, largest);
        std::vector<Value>& sizes = data.sizes.emplace_back(places, size);
        for (Value& one : sizes)
            one = sizes_vary && largest > 2 ? random.between(1, largest) : size;
        for (Value& cost : data.costs.emplace_back(places)) cost = random.between(-3, 20);
        total += size;
    }
    const Value capacity = total / places + random.between(1, largest);
    for (int place = 0; place < places; ++place) {
        data.capacities.push_back(are_alike ? capacity : capacity + random.between(-1, largest));
        data.prices.push_back(are_alike ? 2 : random.between(0, 9));
    }
    return data;
}

/// A few terms of every kind that the search reads.
Expr any_sum(AllocationModel& made, Random& random) {
    const auto place = [&] { return static_cast<int>(random.below(made.loads.size())); };
    const auto term = [&]() -> Expr {
        switch (random.below(8)) {
            case 0: return made.place_of()[random.below(4)];
            case 1: return made.loads[place()];
            case 2: return made.count_at(place());
            case 3: return made.model.define(made.loads[place()] >= random.between(1, 9));
            case 4: return max(made.loads);
            case 5: return made.model.define(max(made.place_of()));
            case 6: return made.model.objective() ? made.model.objective()->cost : Var(1);
            default: return made.is_at(random.below(4), place());
        }
    };
    return sum(1 + random.below(3), [&](int) { return random.between(-2, 3) * term(); });
}

void add_side_constraint(AllocationModel& made, Random& random) {
    const auto item = [&] { return random.below(4); };
    const auto x = [&] { return made.place_of()[item()]; };
    const int place = random.below(2);
    Model& model = made.model;
    const Var a = x(), b = x();
    switch (random.below(14)) {
        case 0: return model.add(a != b);
        case 1: return model.add(a == b);
        case 2: return model.add(a != place);
        case 3: return model.add(a <= b);
        case 4: return model.add(rule([](Value u, Value v) { return (u + v) % 3 != 1; }, a, b));
        case 5: return model.add(made.count_at(place) <= 1);
        case 6: return model.add(made.loads[place] >= 3);
        case 7: return model.add(made.loads[0] >= made.loads[1]);
        case 8: return model.add(made.is_at(item(), place) + made.is_at(item(), 1 - place) == 1);
        case 9: return model.add(any_sum(made, random) <= random.between(0, 9));
        case 10: return model.add(any_sum(made, random) >= random.between(0, 3));
        case 11: return model.add(implies(a == place, any_sum(made, random) <= 4));
        case 12: return model.minimize(any_sum(made, random));
        default: return model.add(rule([](Value u) { return u == 2; }, model.int_var(0, 3)));
    }
}

TEST(Packing, FindsTheBestHoweverTheModelIsWrittenAndClaimsNothingFalse) {
    constexpr int rounds = 25;
    for (int way = 0; way < style_count * aim_count; ++way) {
        const auto style = static_cast<Style>(way % style_count);
        const auto aim = static_cast<Aim>(way / style_count);
        int solvable = 0, reached = 0;
        for (int seed = 0; seed < rounds * test_effort(); ++seed) {
            SCOPED_TRACE(std::to_string(way) + " " + std::to_string(seed));
            Random random(1000 * seed + way);
            AllocationModel made(small_allocation(random, aim == Aim::costs), style, aim);
            for (int sides = random.below(3); sides > 0; --sides) add_side_constraint(made, random);
            const Result truth = solve(made.model, {.solver = Solver::store});
            const Model model = seed % 2 == 0 ? made.model : presolved(made.model);
            const std::optional<Result> found = alone(model, 20'000);
            if (found) expect_no_false_claim(model, *found, truth);
            solvable += truth.solution ? 1 : 0;
            reached += found && found->solution && found->objective == truth.objective ? 1 : 0;
        }
        // It passes over many a model this small, in which some capacity is no limit.
        EXPECT_GT(4 * reached, solvable) << way;
    }
}

/// Threes that fill a bin of 100 exactly, which no greedy packing finds.
Allocation triplets(int bins, int spare_bins) {
    Random random(1);
    const int places = bins + spare_bins;
    Allocation data{.capacities = std::vector<Value>(places, 100),
                    .prices = std::vector<Value>(places, 1)};
    for (int bin = 0; bin < bins; ++bin) {
        const Value first = random.between(38, 49), second = random.between(25, (100 - first) / 2);
        for (const Value size : {first, second, 100 - first - second})
            data.sizes.emplace_back(places, size);
    }
    return data;
}

TEST(Packing, ProvesTheFewestBinsBesideALambda) {
    for (const Style style : {Style::global, Style::indicators, Style::booleans}) {
        for (const Aim aim : {Aim::highest_bin, Aim::open_bins, Aim::looked_up_bins, Aim::used_bins,
                              Aim::filled_bins}) {
            SCOPED_TRACE(10 * static_cast<int>(style) + static_cast<int>(aim));
            AllocationModel made(triplets(10, 4), style, aim);
            const Vars x = made.place_of();
            made.model.add(rule([](Value a, Value b) { return (a + b) % 4 == 3; }, x[0], x[4]));
            const Result result = alone(presolved(made.model), 2'000'000).value();
            EXPECT_EQ(result.status, Status::optimal);
            EXPECT_EQ(result.objective, 10);
        }
    }
}

TEST(Packing, PatternsProveWhatNoRoundingOfTheSizesDoes) {
    int beyond = 0;
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Allocation data{.capacities = {60, 60, 75, 75, 101, 101}, .prices = {5, 5, 7, 7, 8, 8}};
        for (int item = 0; item < 7; ++item) data.sizes.emplace_back(6, random.between(20, 56));
        const Model model = AllocationModel(data, Style::global, Aim::open_bins).model;
        const Result found = alone(model, 400'000).value();
        EXPECT_EQ(found.objective, solve(model, {.solver = Solver::learn}).objective) << seed;
        beyond += found.bound > alone(model, 8)->bound ? 1 : 0;
    }
    EXPECT_GT(beyond, 20);
}

TEST(Packing, MultipliersAndDivesProveTheBestChoicesWithPairsApart) {
    constexpr int people = 60, places = 6;
    Random random(2);
    Allocation data{.capacities = std::vector<Value>(places, people / places)};
    for (int person = 0; person < people; ++person) {
        data.sizes.emplace_back(places, 1);
        for (Value& cost : data.costs.emplace_back(places)) cost = random.between(1, 9);
    }
    AllocationModel made(data, Style::global, Aim::costs);
    const Value without_pairs = alone(made.model, 100'000)->objective.value();
    const Vars x = made.place_of();
    for (int person = 0; person < people; person += 2) made.model.add(x[person] != x[person + 1]);
    const Result result = alone(made.model, 1'000'000).value();
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_GT(result.objective, without_pairs);
    EXPECT_EQ(result.objective, solve(made.model, {.solver = Solver::learn}).objective);
}

TEST(Packing, PassesOverAModelOfAnotherShape) {
    Model model;
    const Vars x = model.int_vars(8, 0, 7);
    model.add(all_different(x));
    EXPECT_FALSE(alone(model, 1000));
    model.minimize(x[0] * x[1]);
    EXPECT_FALSE(alone(model, 1000));
}

TEST(Packing, ManyItemsAndBinsNeedNoBooksOnEachPair) {
    constexpr int items = 2100;
    Model model;
    const Vars bin_of = model.int_vars(items, 0, items - 1);
    const Vars loads = model.int_vars(items, 0, 5);
    model.add(bin_packing(bin_of, std::vector<Value>(items, 3), loads));
    Engine engine(model, true);
    ASSERT_TRUE(engine.propagate() && engine.decide(bin_of[0] == 7));
    EXPECT_EQ(engine.store().min(loads[7]), 3);
    EXPECT_FALSE(engine.decide(bin_of[1] == 7));
    std::vector<Atom> atoms;
    Reason reason(atoms);
    engine.explain_conflict(reason);
    EXPECT_GE(atoms.size(), 2U);
}

}  // namespace
}  // namespace bezzel::testing
