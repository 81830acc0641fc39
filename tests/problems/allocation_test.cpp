// Each module against brute force and its own checker, on small random inputs.

#include <gtest/gtest.h>

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/assign/model.hpp>
#include <bezzel/problems/color/model.hpp>
#include <bezzel/problems/pack/dive.hpp>
#include <bezzel/problems/pack/model.hpp>
#include <bezzel/problems/roster/model.hpp>
#include <bezzel/problems/roster/planner.hpp>

#include "support/harness.hpp"

namespace bezzel::testing {
namespace {

using Price = std::function<std::optional<Value>(const std::vector<Value>&)>;

/// The least price of any `length` digits below `base`.
std::optional<Value> cheapest(int length, Value base, const Price& price) {
    std::optional<Value> best;
    std::vector<Value> digits(length);
    for (int carry = 0; carry < length;) {
        if (const auto cost = price(digits); cost && (!best || *cost < *best)) best = cost;
        for (carry = 0; carry < length && ++digits[carry] == base; ++carry) digits[carry] = 0;
    }
    return best;
}

/// With the problem's heuristics, and without.
void expect_optimum(const Model& model, std::optional<Value> optimum) {
    for (const Solver solver : {Solver::automatic, Solver::learn, Solver::store}) {
        const Result result = solve(model, {.solver = solver});
        EXPECT_EQ(result.status, optimum ? Status::optimal : Status::unsatisfiable);
        EXPECT_EQ(result.objective, optimum);
    }
}

Constraint drawn_assignment(Draw& d, Value largest_size) {
    const int items = d.size(1, 4);
    Placements placements(items);
    for (auto& offered : placements) {
        for (int place = 0; place < 3; ++place) {
            if (!d.chance(5))
                offered.push_back({place, d.number(-1, 3), d.number(1, largest_size)});
        }
    }
    const Vars place_of = d.vars(items, 0, 2);
    const Var cost = d.var(0, 5);
    return assignment(place_of, placements, d.vars(3, 0, 1 + largest_size), cost);
}

TEST(Assignment, FlowIsSound) {
    test_constraint([](Draw& d) { return drawn_assignment(d, 1); }, {.rounds = 100});
}

TEST(Assignment, LagrangianBoundIsSound) {
    test_constraint([](Draw& d) { return drawn_assignment(d, 2); }, {.rounds = 100});
}

TEST(Color, FindsTheFewest) {
    for (int seed = 0; seed < 25; ++seed) {
        Random random(seed);
        color::Clashes clashes{{"a", "b", "c", "d", "e", "f"}};
        for (int a = 0; a < 6; ++a) {
            for (int b = 0; b < a; ++b) {
                if (random.below(2) == 0) clashes.edges.emplace_back(a, b);
            }
        }
        expect_optimum(color::make_model(clashes).model, cheapest(6, 5, [&](const auto& colors) {
                           return color::find_fault(clashes, colors, 6)
                                      ? std::nullopt
                                      : std::optional(1 + std::ranges::max(colors));
                       }));
    }
}

TEST(Pack, FindsTheFewestAndBoundsThem) {
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        pack::Cargo cargo{.names = {"a", "b", "c", "d", "e"}, .capacity = random.between(9, 14)};
        for (int item = 0; item < 5; ++item) cargo.sizes.push_back(random.between(0, 9));
        const auto fewest = cheapest(5, 5, [&](const auto& bin_of) {
            std::vector<std::vector<int>> bins(5);
            for (int item = 0; item < 5; ++item) bins[bin_of[item]].push_back(item);
            return pack::find_fault(cargo, bins, 5) ? std::nullopt
                                                    : std::optional(1 + std::ranges::max(bin_of));
        });
        EXPECT_LE(pack::least_bins(cargo.sizes, cargo.capacity), fewest);
        expect_optimum(pack::make_model(cargo).model, fewest);
    }
}

TEST(Pack, ADiveReachesItsOwnBoundAndThatIsTheFewest) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        pack::Cargo cargo{.names = std::vector<std::string>(11), .capacity = 101};
        for (int item = 0; item < 11; ++item) cargo.sizes.push_back(2 * random.between(10, 28));
        std::ranges::sort(cargo.sizes, std::greater());
        const Value fewest =
            solve(pack::make_model(cargo).model, {.solver = Solver::learn}).objective.value();
        pack::Dive dive = pack::Dive::make(cargo.sizes, cargo.capacity, 1).value();
        std::vector<int> bin_of;
        for (int step = 0; step < 10'000 && bin_of.empty(); ++step, bin_of = dive.take_packing())
            dive.step(fewest);
        ASSERT_FALSE(bin_of.empty());
        std::vector<std::vector<int>> bins(fewest);
        for (int item = 0; item < 11; ++item) bins.at(bin_of[item]).push_back(item);
        EXPECT_EQ(pack::find_fault(cargo, bins, fewest), std::nullopt);
        EXPECT_EQ(dive.least_bins(), fewest);
    }
}

assign::Request random_request(Random& random, Value largest_size) {
    assign::Request request{.items = {"a", "b", "c", "d", "e"}, .placements = Placements(5)};
    for (int place = 0; place < 3; ++place) {
        request.places.push_back({"p", random.between(0, 1), random.between(1, 3) * largest_size});
        for (auto& offered : request.placements) {
            if (random.below(5) != 0)
                offered.push_back({place, random.between(-3, 20), random.between(1, largest_size)});
        }
    }
    for (int first = 0; first < 4; ++first) {
        if (random.below(3) == 0) request.pairs.push_back({first, first + 1, random.below(2) == 0});
    }
    if (random.below(3) == 0) request.unplaced_cost = 12;
    return request;
}

/// Pairs that form triangles, profits, and any price for being left out.
assign::Request tangled_request(Random& random, Value largest_size) {
    assign::Request request = random_request(random, largest_size);
    for (int first = 0; first < 3; ++first) {
        if (random.below(2) == 0) request.pairs.push_back({first, first + 2, random.below(2) == 0});
    }
    for (int first = 0; first < 4 && request.pairs.size() < 3; ++first)
        request.pairs.push_back({first, first + 1, true});
    for (assign::Place& place : request.places) place.least = random.between(0, largest_size);
    if (random.below(2) == 0) request.unplaced_cost = random.between(0, 30);
    request.maximize = random.below(3) == 0;
    return request;
}

TEST(Assign, EachHeuristicAloneOffersOnlySolutions) {
    int offers = 0;
    for (int seed = 0; seed < 1500; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const assign::Request request = tangled_request(random, seed % 2 == 0 ? 1 : 3);
        const assign::AssignModel made = assign::make_model(request);
        for (const SearchFactory& heuristic : made.model.heuristics()) {
            const Options options;
            Collector collector(made.model, options, Goal::one);
            if (const auto search = heuristic(collector, 1)) search->run(500);
            const std::optional<Solution> found = collector.finish(false, {}).solution;
            if (!found) continue;
            ++offers;
            ASSERT_EQ(assign::find_fault(request, (*found)[made.place_of], (*found)[made.total]),
                      std::nullopt);
        }
    }
    EXPECT_GT(offers, 500);
}

TEST(Assign, FindsTheCheapest) {
    for (int seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const assign::Request request = random_request(random, seed % 2 == 0 ? 1 : 4);
        expect_optimum(assign::make_model(request).model, cheapest(5, 4, [&](const auto& place_of) {
                           Value total = 0;
                           for (int item = 0; item < 5; ++item) {
                               const Placement* placement = request.find(item, place_of[item]);
                               total += placement != nullptr ? placement->cost : 12;
                           }
                           return assign::find_fault(request, place_of, total)
                                      ? std::nullopt
                                      : std::optional(total);
                       }));
    }
}

TEST(Assign, MultipliersAndAnnealingAloneMostlyProveTheCheapest) {
    int possible = 0;
    int proved = 0;
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const Model model = assign::make_model(random_request(random, 1)).model;
        const std::optional<Value> optimum = solve(model, {.solver = Solver::learn}).objective;
        if (!optimum || model.heuristics().size() < 3) continue;
        const Options options;
        Collector collector(model, options, Goal::one);
        for (const int heuristic : {2, 1}) model.heuristics()[heuristic](collector, 1)->run(20'000);
        const Result result = collector.finish(false, {});
        ASSERT_LE(result.bound, optimum) << seed;
        ++possible;
        proved += result.status == Status::optimal ? 1 : 0;
    }
    EXPECT_GT(possible, 50);
    EXPECT_GT(proved, possible * 3 / 4);
}

/// Two shifts, and every kind of rule, hard or not.
roster::Ward random_ward(Random& random, int people, int days) {
    using roster::Kind;
    const auto weight = [&] { return random.below(4) == 0 ? roster::hard : random.between(1, 9); };
    const auto duty = [&] { return random.below(3); };
    roster::Ward ward{.days = days, .first_date = io::Date(std::chrono::days(random.below(7)))};
    ward.shifts.insert(ward.shifts.end(), {{"E", 450}, {"L", 600}});
    ward.successions = {{Kind::succession, 2, 1, weight()}};
    for (int day = 0; day < days; ++day)
        ward.covers.push_back(
            {day, 1 + random.below(2), {}, {Kind::under_cover, day % 3 == 0, 1, weight()}});
    for (int person = 0; person < people; ++person) {
        roster::Person& who = ward.people.emplace_back();
        for (int past = random.below(4); past > 0; --past) who.history.push_back(duty());
        who.wishes = {{Kind::request, random.below(days), duty(), random.below(2) == 0, weight()}};
        who.quotas = {{"hours",
                       ward.minutes(),
                       {{Kind::least_hours, false, 900, weight(), 60},
                        {Kind::most_hours, true, Value{400} * days, weight(), 60}}},
                      {"weekends", {}, {{Kind::weekends, true, random.below(2), weight()}}},
                      {"L", ward.only(2), {{Kind::most_shifts, true, random.below(3), weight()}}}};
        for (const bool working : {false, true}) {
            who.runs.push_back(
                {working, {Kind::least_days_on, false, random.between(1, 3), weight()}});
            who.runs.push_back(
                {working, {Kind::most_days_on, true, random.between(2, 4), weight()}});
        }
    }
    return ward;
}

std::optional<Value> cheapest_roster(const roster::Ward& ward) {
    return cheapest(ward.size() * ward.days, 3, [&](const auto& duties) -> std::optional<Value> {
        roster::Grid grid(ward.size());
        for (int cell = 0; cell < std::ssize(duties); ++cell)
            grid[cell / ward.days].push_back(static_cast<int>(duties[cell]));
        Value cost = 0;
        for (const roster::Violation& violation : roster::audit(ward, grid)) {
            if (violation.weight == roster::hard) return std::nullopt;
            cost += violation.units * violation.weight;
        }
        return cost;
    });
}

TEST(Roster, FindsTheCheapest) {
    for (int seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const roster::Ward ward =
            seed % 2 == 0 ? random_ward(random, 1, 7) : random_ward(random, 2, 3);
        expect_optimum(roster::make_model(ward).model, cheapest_roster(ward));
    }
}

TEST(Roster, PlannerIsExactWhenItCountsEveryTotal) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        roster::Ward ward = random_ward(random, 1, 7);
        ward.covers.clear();
        const auto optimum = cheapest_roster(ward);
        if (!optimum) continue;
        const roster::Contract contract(ward, 0);
        std::vector<roster::Multiplier> multipliers(contract.quotas().size());
        const std::vector<float> prices(21);
        roster::Line line(7);
        roster::Planner planner;
        ASSERT_TRUE(planner.plan({contract, prices, multipliers, 0, 7, 100'000, 1e4}, line));
        EXPECT_EQ(roster::find_fault(ward, {line}, *optimum), std::nullopt);
        EXPECT_EQ(planner.bound(), *optimum);
    }
}

TEST(Roster, APlanWithinABandCostsWhatThePlannerSaysAndIsNeverWorse) {
    int improved = 0;
    for (int seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        roster::Ward ward = random_ward(random, 1, 40);
        ward.people[0].quotas[0].limits[0].bound = Value{350} * ward.days;
        ward.people[0].quotas[2].limits[0].bound = 9;
        const roster::Contract contract(ward, 0);
        std::vector<roster::Multiplier> multipliers(contract.quotas().size());
        std::vector<float> prices(std::size_t{3} * ward.days);
        roster::Line line(ward.days);
        roster::Planner planner;
        const auto cost = [&] {
            double total = contract.penalty(line);
            for (int day = 0; day < ward.days; ++day) total += prices[3 * day + line[day]];
            return total;
        };
        if (!planner.plan({contract, prices, multipliers, 0, ward.days, 4000, 1e4}, line) ||
            cost() >= roster::forbidden)
            continue;
        for (float& price : prices) price = static_cast<float>(random.between(-9, 9));
        const double before = cost();
        ASSERT_TRUE(
            planner.plan({contract, prices, multipliers, 0, ward.days, 100'000, 1e4, 2}, line));
        EXPECT_EQ(cost(), planner.bound());
        EXPECT_LE(cost(), before);
        improved += cost() < before ? 1 : 0;
    }
    EXPECT_GT(improved, 30);
}

TEST(Roster, SeveralThreadsPlanALargeWardTogether) {
    roster::Ward ward{.days = 364, .people = std::vector<roster::Person>(48)};
    ward.shifts.insert(ward.shifts.end(), {{"E", 450}, {"L", 600}});
    for (int day = 0; day < ward.days; ++day) {
        for (const bool is_most : {false, true})
            ward.covers.push_back(
                {day, 1 + day % 2, {}, {roster::Kind::under_cover, is_most, 20, 5}});
    }
    for (roster::Person& who : ward.people) {
        who.runs = {{true, {roster::Kind::most_days_on, true, 3, roster::hard}}};
        who.quotas = {{"hours",
                       ward.minutes(),
                       {{roster::Kind::most_hours, true, 81'000, roster::hard, 60}}}};
    }
    const roster::WardModel made = roster::make_model(ward);
    const Result result = solve(made.model, {.limit = 3, .time_limit = 20, .threads = 3});
    ASSERT_TRUE(result.solution);
    EXPECT_EQ(roster::find_fault(ward, made.grid(*result.solution), *result.objective),
              std::nullopt);
}

}  // namespace
}  // namespace bezzel::testing
