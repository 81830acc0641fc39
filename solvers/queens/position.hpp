// The question that the N-Queens searches answer: a board, and whatever already stands on it.
#pragma once

#include <compare>
#include <string_view>
#include <vector>

namespace bezzel::queens {

/// The widest board. The numbers of its diagonals still fit an `int`.
inline constexpr int max_position_size = 1'000'000'000;

/// A square. Rows and columns count from 0.
struct Cell {
    int row = 0;
    int column = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implicit 0 for a pointer.
    friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// `Position{8}` is the open 8 x 8 board.
struct Position {
    int n = 0;
    std::vector<Cell> placed;               ///< Queens that every solution keeps.
    std::vector<Cell> blocked;              ///< Squares on which no queen may stand.
    std::vector<int> excluded_sums;         ///< Values that row + column may not take.
    std::vector<int> excluded_differences;  ///< Values that row - column may not take.

    [[nodiscard]] bool is_open() const {
        return placed.empty() && blocked.empty() && excluded_sums.empty() &&
               excluded_differences.empty();
    }
};

/// Throws Error unless 0 <= n <= most. The message names the `job` that has this limit.
void require_size(int n, int most, std::string_view job);

/// Throws Error if the size is out of range, or a square or a diagonal lies off the board.
void validate(const Position& position);

}  // namespace bezzel::queens
