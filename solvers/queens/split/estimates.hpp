// Rough sizes and costs. They choose the size of tiles and the way to count pairs, and never enter
// an answer. Queens favour the long diagonals, so they collide about as often as if they chose at
// random among 3n/4 diagonals of each direction.
#pragma once

#include <algorithm>

namespace bezzel::queens::split {

/// How many placements of that many queens a cell holds.
constexpr double expected_cell_size(int n, int queens) {
    const double diagonals = 0.75 * std::max(n, 1);
    double size = 1;
    for (int queen = 0; queen < queens; ++queen) {
        const double free = std::max(0.0, diagonals - queen) / diagonals;
        size *= (queen + 1) * free * free;
    }
    return std::max(1.0, size);
}

/// The chance that two placements of one colour have no diagonal in common.
constexpr double chance_to_fit(int n, int queens, int other_queens) {
    const double diagonals = 0.75 * n;
    double chance = 1;
    for (int queen = 0; queen < queens; ++queen) {
        const double free = diagonals - queen - other_queens;
        if (free <= 0) return 0;
        chance *= free / (diagonals - queen);
    }
    return chance * chance;
}

/// The cycles that one colour of one split takes, by each way of counting pairs.
class PairCosts {
public:
    constexpr PairCosts(int n, int indexed_queens, int streamed_queens) {
        const double indexed = expected_cell_size(n, indexed_queens);
        const double streamed = expected_cell_size(n, streamed_queens);
        const double fits = chance_to_fit(n, indexed_queens, streamed_queens);
        dense_ = 0.3 + streamed * (indexed + 20) / 260;
        sparse_ = 2.5 + streamed * indexed * (1.0 / 2000 + 7 * fits);
    }

    /// Narrower vectors slow the dense way down much more than the sparse one.
    [[nodiscard]] constexpr bool favours_sparse(double dense_slowdown) const {
        return sparse_ < dense_ * dense_slowdown;
    }
    [[nodiscard]] constexpr double least() const { return std::min(dense_, sparse_); }

private:
    double dense_;
    double sparse_;
};

}  // namespace bezzel::queens::split
