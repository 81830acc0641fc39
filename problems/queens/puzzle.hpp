// N-Queens and its variants: n queens on an n x n board, no two on a row, a column or a diagonal.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include <fmt/core.h>

namespace bezzel::queens {

/// The widest board. The numbers of its diagonals still fit an `int`.
inline constexpr int max_puzzle_size = 1'000'000'000;

/// Rows and columns count from 0 in the library, and from 1 in all text.
struct Square {
    int row = 0;
    int column = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implicit 0 for a pointer.
    friend auto operator<=>(const Square&, const Square&) = default;
};

/// As users write it: the top left square is "(1,1)".
inline std::string to_text(Square square) {
    return fmt::format("({},{})", square.row + 1, square.column + 1);
}

/// The squares at which row + column, or row - column, has one value.
struct Diagonal {
    enum class Kind { difference, sum };
    Kind kind = Kind::sum;
    int value = 0;

    /// Where it crosses a row, which may be off the board.
    [[nodiscard]] int column_in(int row) const {
        return kind == Kind::sum ? value - row : row - value;
    }

    friend bool operator==(const Diagonal&, const Diagonal&) = default;
};

/// `Puzzle{8}` is the classic one. Every square and diagonal must lie on the board.
struct Puzzle {
    int n = 0;
    std::vector<Square> placed;      ///< Queens that every solution keeps.
    std::vector<Square> blocked;     ///< Squares on which no queen may stand.
    std::vector<Diagonal> excluded;  ///< Diagonals on which no queen may stand.

    [[nodiscard]] bool is_open() const {
        return placed.empty() && blocked.empty() && excluded.empty();
    }
};

}  // namespace bezzel::queens
