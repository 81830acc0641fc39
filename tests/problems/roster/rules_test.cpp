// The rules of runs, successions and totals, against brute force over the checker.

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/roster/model.hpp>

#include "support/optimum.hpp"
#include "support/pricing.hpp"

namespace bezzel::testing {
namespace {

/// Two shifts, and every kind of rule, hard or not.
roster::Ward drawn_ward(Random& random, int people, int days) {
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

std::optional<Value> cheapest_of(const roster::Ward& ward) {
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
            seed % 2 == 0 ? drawn_ward(random, 1, 7) : drawn_ward(random, 2, 3);
        expect_optimum(roster::make_model(ward).model, cheapest_of(ward));
    }
}

TEST(Roster, PricingSettlesOnePersonsLine) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const roster::Ward ward = drawn_ward(random, 1, 7);
        const std::optional<Value> optimum = cheapest_of(ward);
        if (!optimum) continue;
        const std::optional<Result> result = price(roster::make_model(ward).model, 50'000);
        ASSERT_TRUE(result);
        EXPECT_EQ(result->objective, optimum);
        EXPECT_EQ(result->bound, optimum);
    }
}

TEST(Roster, AYearIsPlannedWithinItsTotals) {
    Random random(3);
    roster::Ward ward = drawn_ward(random, 4, 364);
    for (roster::Cover& cover : ward.covers) cover.limit.weight = 5;
    for (roster::Person& who : ward.people) {
        who.history.clear();
        who.quotas[0].limits = {{roster::Kind::least_hours, false, 99'000, roster::hard, 60},
                                {roster::Kind::most_hours, true, 99'300, roster::hard, 60}};
        who.quotas[1].limits[0] = {roster::Kind::weekends, true, 35, roster::hard};
        who.quotas[2].limits[0] = {roster::Kind::most_shifts, true, 60, roster::hard};
    }
    const roster::WardModel made = roster::make_model(ward);
    const std::optional<Result> result = price(made.model, 3'000'000);
    ASSERT_TRUE(result && result->solution);
    EXPECT_EQ(roster::find_fault(ward, made.grid(*result->solution), *result->objective),
              std::nullopt);
}

}  // namespace
}  // namespace bezzel::testing
