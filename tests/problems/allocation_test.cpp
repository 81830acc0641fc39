// Packing and assignment against brute force and their own checkers, on small random inputs.

#include <gtest/gtest.h>

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/assign/model.hpp>
#include <bezzel/problems/pack/dive.hpp>
#include <bezzel/problems/pack/model.hpp>

#include "support/harness.hpp"
#include "support/optimum.hpp"

namespace bezzel::testing {
namespace {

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

}  // namespace
}  // namespace bezzel::testing
