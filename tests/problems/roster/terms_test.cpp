// Wards with every rule, from their tables, against brute force over the checker.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/roster/model.hpp>
#include <bezzel/problems/roster/reader.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/pricing.hpp"

namespace bezzel::roster {
namespace {

using Texts = std::map<std::string, std::string>;

Ward ward_from(const Texts& texts) {
    io::Tables tables;
    for (const auto& [name, text] : texts) tables.emplace(name, io::parse_csv(name, text));
    io::Reading reading;
    return read_tables(std::move(tables), "ward", reading).ward;
}

/// The period ends on a Sunday or soon after, so it has a weekend and often parts of two weeks.
Ward random_ward(Random& random, int people, int days, int shifts) {
    const int last = 14 + random.below(std::min(days, 3));
    const auto date = [&](int day) { return fmt::format("2027-03-{:02}", last - days + 1 + day); };
    const auto weight = [&] {
        return random.below(6) == 0 ? "hard" : std::to_string(random.between(1, 9));
    };
    const auto pick = [&](std::vector<std::string> words) {
        return words[random.below(static_cast<int>(words.size()))];
    };
    Texts texts{
        {"shifts", shifts == 1 ? "shift,hours\nNight,10\n" : "shift,hours\nNight,10\nDay,7.5\n"},
        {"staff", "name,FTE,works on,never with,always with\n"},
        {"requests", "name,date,request,weight\n"},
        {"cover", fmt::format("day,shift,needed\nall,Night,1\n{},Night,{}\n",
                              date(random.below(days)), random.between(1, 2))},
        {"history", "name,date,shift\nP0," + date(-1) + "," + pick({"Night", "off"}) + "\n"},
        {"rules",
         fmt::format("rule,value,weight\nfirst day,{},\nlast day,{},\n", date(0), date(days - 1))}};
    for (int i = 0; i < people; ++i) {
        const auto other = [&](int step) {
            return step < people && random.below(2) == 0 ? fmt::format("P{};", (i + step) % people)
                                                         : "";
        };
        texts["staff"] +=
            fmt::format("P{},{},{},", i, pick({"1", "0.6", ""}), pick({"", "", "Sat-Tue"}));
        texts["staff"] += other(1) + ",";
        texts["staff"] += (i == 0 ? other(1) + other(2) : "") + "\n";
        texts["requests"] +=
            fmt::format("P{},{},{},{}\n", i, date(random.below(days)),
                        pick({"leave", "sick", "training", "Night", "off"}), weight());
    }
    for (const std::string& rule :
         {"hours per week," + pick({"20", "37.5"}), "least hours per week," + pick({"10", "25"}),
          "most hours per week," + pick({"18", "30"}), "least shifts per week," + pick({"1", "3"}),
          "most shifts per week," + pick({"1", "3"}), "least shifts," + pick({"1", "2"}),
          "most weekends," + pick({"0", "1"}), "most days on," + pick({"2", "4"}),
          "least days off," + pick({"1", "2"})})
        texts["rules"] += rule + "," + weight() + "\n";
    for (const char* rule : {"under cover", "works on", "fair nights", "fair weekends",
                             "fair hours", "never with", "always with"})
        texts["rules"] += fmt::format("{},,{}\n", rule, weight());
    return ward_from(texts);
}

std::optional<Value> cost_of(const Ward& ward, const Grid& grid) {
    Value cost = 0;
    for (const Violation& violation : audit(ward, grid)) {
        if (violation.weight == hard) return std::nullopt;
        cost += violation.units * violation.weight;
    }
    return cost;
}

std::optional<Value> cheapest(const Ward& ward) {
    std::optional<Value> best;
    Grid grid(ward.size(), Line(ward.days));
    const int cells = ward.size() * ward.days;
    const auto cell = [&](int i) -> Duty& { return grid[i / ward.days][i % ward.days]; };
    for (int carry = 0; carry < cells;) {
        if (const auto cost = cost_of(ward, grid); cost && (!best || *cost < *best)) best = cost;
        for (carry = 0; carry < cells && ++cell(carry) == ward.duties(); ++carry) cell(carry) = off;
    }
    return best;
}

Grid random_grid(Random& random, const Ward& ward) {
    Grid grid(ward.size(), Line(ward.days));
    for (Line& line : grid)
        std::ranges::generate(line, [&] { return random.below(ward.duties()); });
    return grid;
}

/// Returns whether there is a roster.
bool expect_cheapest(const Ward& ward) {
    const std::optional<Value> optimum = cheapest(ward);
    const WardModel made = make_model(ward);
    for (const Solver solver : {Solver::automatic, Solver::learn, Solver::store}) {
        const Result result = solve(made.model, {.solver = solver});
        EXPECT_EQ(result.status, optimum ? Status::optimal : Status::unsatisfiable);
        EXPECT_EQ(result.objective, optimum);
        if (result.solution) {
            EXPECT_EQ(cost_of(ward, made.grid(*result.solution)), optimum);
        }
    }
    return optimum.has_value();
}

TEST(RosterTerms, FindsTheCheapest) {
    constexpr auto sizes = std::to_array<std::array<int, 3>>(
        {{1, 7, 2}, {1, 10, 1}, {2, 3, 2}, {2, 5, 1}, {3, 3, 1}, {3, 2, 2}});
    int possible = 0;
    for (int seed = 0; seed < 90; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto [people, days, shifts] = sizes[seed % sizes.size()];
        possible += expect_cheapest(random_ward(random, people, days, shifts)) ? 1 : 0;
    }
    EXPECT_GT(possible, 30);
    EXPECT_LT(possible, 85);
}

TEST(RosterTerms, ReplansAtTheLeastCost) {
    int possible = 0;
    for (int seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Ward ward = random_ward(random, 2, 9, 2);
        possible +=
            expect_cheapest(replan(ward, random_grid(random, ward), 6, random.between(1, 20)).ward)
                ? 1
                : 0;
    }
    EXPECT_GT(possible, 10);
}

TEST(RosterTerms, ReplanningLeavesOutOnlyWhatThePastHasSettled) {
    for (int seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Ward ward = random_ward(random, 2, 12, 2);
        for (Person& who : ward.people) {
            // Part of an hour that the past has begun would be counted again.
            for (Quota& quota : who.quotas) {
                for (Limit& limit : quota.limits) limit.unit = 1;
            }
        }
        const Task task = replan(ward, random_grid(random, ward), random.below(ward.days), 0);
        const auto units_by_kind = [](const Ward& one, const Grid& grid, Value sign,
                                      std::map<Kind, Value>& units) {
            for (const Violation& violation : audit(one, grid))
                units[violation.kind] += sign * violation.units;
        };
        std::map<Kind, Value> units;
        for (const Value sign : {1, -1}) {
            const Grid planned = random_grid(random, task.ward);
            units_by_kind(ward, task.with_past(planned), sign, units);
            units_by_kind(task.ward, planned, -sign, units);
        }
        for (const auto& [kind, difference] : units)
            EXPECT_EQ(difference, 0) << kind_names()[static_cast<int>(kind)];
    }
}

TEST(RosterTerms, PricingAloneBoundsTheCostAndMostlyFindsIt) {
    int possible = 0, best = 0;
    for (int seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Ward ward = random_ward(random, 1 + seed % 2, seed % 2 == 0 ? 10 : 5, 1);
        const std::optional<Value> optimum = cheapest(ward);
        if (!optimum) continue;
        const std::optional<Result> result = testing::price(make_model(ward).model, 100'000);
        ASSERT_TRUE(result);
        EXPECT_LE(result->bound, optimum);
        ++possible;
        best += result->objective == optimum ? 1 : 0;
    }
    EXPECT_GT(possible, 20);
    EXPECT_GE(best, possible * 9 / 10);
}

}  // namespace
}  // namespace bezzel::roster
