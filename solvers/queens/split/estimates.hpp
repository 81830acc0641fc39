// Rough sizes and costs, from the chance that two queens attack each other. They choose the size
// of tiles and the way to count pairs, and never enter an answer.
#pragma once

#include <algorithm>

namespace bezzel::queens::split {

/// The chance that `pairs` pairs of queens, on distinct lines of an n x n board and all of one
/// colour, have no diagonal in common.
constexpr double chance_of_peace(int n, int pairs) {
    const double attack = 8.0 / (3 * std::max(n, 4));
    double chance = 1;
    for (int pair = 0; pair < pairs; ++pair) chance *= 1 - attack;
    return chance;
}

/// How many placements of that many queens a cell holds.
constexpr double expected_cell_size(int n, int queens) {
    double orders = 1;
    for (int queen = 2; queen <= queens; ++queen) orders *= queen;
    return std::max(1.0, orders * chance_of_peace(n, queens * (queens - 1) / 2));
}

/// The cycles that one colour of one split takes, by each way of counting pairs.
struct PairCosts {
    double dense;
    double sparse;

    constexpr PairCosts(int n, int indexed_queens, int streamed_queens) {
        const double indexed = expected_cell_size(n, indexed_queens);
        const double streamed = expected_cell_size(n, streamed_queens);
        const double fits = chance_of_peace(n, indexed_queens * streamed_queens);
        dense = 0.3 + streamed * (indexed + 12) / 300;
        sparse = 0.3 + streamed * indexed * (1.0 / 3000 + 0.7 * fits);
    }

    [[nodiscard]] constexpr double least() const { return std::min(dense, sparse); }
};

}  // namespace bezzel::queens::split
