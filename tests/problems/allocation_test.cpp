// Packing and assignment against brute force and their own checkers, on small random inputs.

#include <gtest/gtest.h>

#include <bezzel/csp/propagation/packing/estimates.hpp>
#include <bezzel/problems/assign/model.hpp>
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
        EXPECT_LE(least_bins(cargo.sizes, cargo.capacity), fewest);
        expect_optimum(pack::make_model(cargo).model, fewest);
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

TEST(Assign, FindsTheCheapest) {
    for (int seed = 0; seed < 240; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto draw = seed % 4 < 2 ? random_request : tangled_request;
        const assign::Request request = draw(random, seed % 2 == 0 ? 1 : 4);
        const Value sign = request.maximize ? -1 : 1;
        std::optional<Value> best = cheapest(5, 4, [&](const auto& place_of) {
            Value total = 0;
            for (int item = 0; item < 5; ++item) {
                const Placement* placement = request.find(item, place_of[item]);
                total += placement != nullptr ? placement->cost
                                              : sign * request.unplaced_cost.value_or(0);
            }
            return assign::find_fault(request, place_of, total) ? std::nullopt
                                                                : std::optional(sign * total);
        });
        if (best) *best *= sign;
        expect_optimum(assign::make_model(request).model, best);
    }
}

}  // namespace
}  // namespace bezzel::testing
