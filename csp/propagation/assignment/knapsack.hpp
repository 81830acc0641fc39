#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace bezzel {

/// The most profit from items whose weights add up to at most `room`, by dynamic programming.
class Knapsack {
public:
    struct Item {
        int weight;  ///< At most `room`.
        double profit;
        bool taken = false;
        /// How far the best profit falls if the item must be in, or out.
        double loss_if_in = 0, loss_if_out = 0;
    };

    /// Returns the best profit, and sets each item's `taken`.
    double solve(std::vector<Item>& items, int room);
    /// The same, but it sets the losses too.
    double solve_with_losses(std::vector<Item>& items, int room);

    // After a solve, for any room up to the one that it had.
    [[nodiscard]] std::span<const double> by_room() const {
        return std::span(first_).subspan(effort() - width_, width_);
    }
    /// Sets each item's `taken` anew. Not after `solve_with_losses`.
    void take_within(int room);

    /// The cells of the table that the last call filled.
    [[nodiscard]] std::size_t effort() const { return (gainful_.size() + 1) * width_; }

private:
    void fill(std::vector<double>& table) const;

    std::size_t width_ = 0;
    std::vector<Item*> gainful_;
    std::vector<double> first_, last_;  // by how many of the first or last items, and room
};

}  // namespace bezzel
