// A position as a list of its free squares. Each square lies on four lines; a solution uses every
// row and column exactly once and every diagonal at most once. Nothing else about the board matters
// any more, so a board of thousands of rows with ten left open is as easy as a board of ten.
#pragma once

#include <array>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/completion/remainder.hpp>

namespace bezzel::queens::completion {

/// The most open rows of an exact search, which keeps a list of all their squares.
inline constexpr int max_open_rows = 2048;

struct FreeSquare {
    /// Its row, column, rising and falling diagonal. With m open rows, the rows are the lines
    /// 0 to m - 1, the columns are the next m, and the diagonals follow.
    std::array<int, 4> lines;

    [[nodiscard]] int row() const { return lines[0]; }
    [[nodiscard]] int column() const { return lines[1]; }
    [[nodiscard]] bool meets(const FreeSquare& other) const {
        return lines[0] == other.lines[0] || lines[1] == other.lines[1] ||
               lines[2] == other.lines[2] || lines[3] == other.lines[3];
    }
};

using Squares = std::vector<FreeSquare>;

/// How the free squares are spread over the rows and columns that still need a queen.
struct Survey {
    Squares choices;  ///< The squares of the poorest line: none if some line has none.
    int richest = 0;  ///< The most squares on one line.
};

class FreeBoard {
public:
    /// Throws Error above max_open_rows. A hopeless position gets no squares and at least one row.
    explicit FreeBoard(const Remainder& remainder);

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int line_count() const { return line_count_; }
    /// The square's column on the whole board.
    [[nodiscard]] int board_column(const FreeSquare& square) const {
        return columns_[square.column() - rows_];
    }

    /// The squares that these queens leave free, row by row and from the left.
    [[nodiscard]] Squares squares_after(const Squares& queens) const;

    /// Surveys the squares that are left when `rows_left` rows, at least one, have no queen.
    [[nodiscard]] Survey survey(std::span<const FreeSquare> squares, int rows_left) const;

private:
    int rows_;
    int line_count_;
    std::vector<int> columns_;
    Squares squares_;
};

}  // namespace bezzel::queens::completion
