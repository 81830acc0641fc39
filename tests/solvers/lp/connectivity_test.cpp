// Directed cuts on Steiner trees, against spanning trees over each set of nodes.

#include <numeric>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>

#include "support/relaxed.hpp"

namespace bezzel::testing {

namespace {

struct Road {
    Value price;
    int from, to;
};

/// Kruskal's algorithm on the towns in the bit set; `max_value` if the roads do not join them.
Value spanning_price(const std::vector<Road>& cheapest_first, unsigned towns) {
    std::array<int, 32> part{};
    std::iota(part.begin(), part.end(), 0);
    Value total = 0;
    int parts = std::popcount(towns);
    for (const auto& [price, from, to] : cheapest_first) {
        if ((towns >> from & towns >> to & 1) == 0 || part[from] == part[to]) continue;
        std::ranges::replace(part, int{part[from]}, int{part[to]});
        total += price;
        --parts;
    }
    return parts == 1 ? total : max_value;
}

TEST(Relaxation, BoundsSteinerTreesTightly) {
    constexpr int side = 4, towns = side * side;
    constexpr unsigned wanted = 0b1011'0100'0010'1101;
    for (int seed = 0; seed < 6; ++seed) {
        Random random(seed);
        std::vector<Road> roads;
        for (int town = 0; town < towns; ++town) {
            if (town % side > 0) roads.push_back({random.between(1, 30), town - 1, town});
            if (town >= side) roads.push_back({random.between(1, 30), town - side, town});
        }
        std::ranges::stable_sort(roads, {}, &Road::price);
        Value best = max_value;
        for (unsigned used = wanted; used < 1U << towns; used = (used + 1) | wanted)
            best = std::min(best, spanning_price(roads, used));

        const bool directed = seed % 2 == 0;
        Model model;
        Subgraph graph;
        for (int town = 0; town < towns; ++town)
            graph.nodes.push_back((wanted >> town & 1) != 0 ? BoolVar(1) : model.bool_var());
        Expr cost;
        for (const auto& [price, from, to] : roads) {
            cost +=
                price * graph.edges.emplace_back(Subgraph::Edge{from, to, model.bool_var()}).chosen;
            if (directed)
                cost += price *
                        graph.edges.emplace_back(Subgraph::Edge{to, from, model.bool_var()}).chosen;
        }
        model.add(directed ? reachable(graph, 0) : connected(graph));
        model.minimize(cost);
        Engine engine(model, true);
        ASSERT_NE(relax(model, engine, 0), nullptr);
        EXPECT_EQ(engine.store().min(engine.cost()), best) << "seed " << seed;
    }
}

}  // namespace

}  // namespace bezzel::testing
