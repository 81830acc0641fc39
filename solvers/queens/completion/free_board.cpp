#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/queens/completion/free_board.hpp>

namespace bezzel::queens::completion {

FreeBoard::FreeBoard(const Remainder& remainder)
    : rows_(remainder.is_hopeless() ? 1 : remainder.size()), line_count_(2 * rows_) {
    if (remainder.is_hopeless()) return;
    if (rows_ > max_open_rows) {
        throw Error(fmt::format("a list or a count takes at most {} rows without a queen, not {}",
                                max_open_rows, rows_));
    }
    // Only a diagonal with a free square becomes a line.
    std::vector<int> lines(4 * static_cast<std::size_t>(remainder.board_size()), -1);
    const auto line_of = [&](std::size_t diagonal) {
        if (lines[diagonal] < 0) lines[diagonal] = line_count_++;
        return lines[diagonal];
    };
    columns_ = remainder.open_columns();
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < rows_; ++column) {
            const Cell cell{remainder.row(row), columns_[column]};
            if (!remainder.is_free(cell)) continue;
            squares_.push_back({{row, rows_ + column, line_of(Diagonals::rising(cell)),
                                 line_of(remainder.diagonals().falling(cell))}});
        }
    }
}

Squares FreeBoard::squares_after(const Squares& queens) const {
    std::vector<char> taken(line_count_);
    for (const FreeSquare& queen : queens) {
        for (const int line : queen.lines) taken[line] = 1;
    }
    Squares left;
    left.reserve(squares_.size());
    std::copy_if(squares_.begin(), squares_.end(), std::back_inserter(left),
                 [&](const auto& square) {
                     return std::none_of(square.lines.begin(), square.lines.end(),
                                         [&](int line) { return taken[line] != 0; });
                 });
    return left;
}

Survey FreeBoard::survey(std::span<const FreeSquare> squares, int rows_left) const {
    std::vector<int> counts(2 * static_cast<std::size_t>(rows_));
    for (const FreeSquare& square : squares) {
        ++counts[square.row()];
        ++counts[square.column()];
    }
    // A line with a queen has no free square either, so the lines with one are counted.
    int living = 0;
    int poorest = 0;
    Survey result;
    for (int line = 0; line < 2 * rows_; ++line) {
        if (counts[line] == 0) continue;
        if (living++ == 0 || counts[line] < counts[poorest]) poorest = line;
        result.richest = std::max(result.richest, counts[line]);
    }
    if (living < 2 * rows_left) return result;
    std::copy_if(
        squares.begin(), squares.end(), std::back_inserter(result.choices),
        [&](const auto& square) { return square.row() == poorest || square.column() == poorest; });
    return result;
}

}  // namespace bezzel::queens::completion
