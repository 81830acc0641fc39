#include <bezzel/solvers/queens/completion/remainder.hpp>

namespace bezzel::queens {
namespace {

int validated_size(const Position& position) {
    validate(position);
    return position.n;
}

std::vector<Cell> sorted_once_each(std::vector<Cell> cells) {
    std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

std::vector<int> lines_not_taken(const std::vector<bool>& taken, int count) {
    std::vector<int> lines;
    lines.reserve(count);
    for (int line = 0; line < std::ssize(taken); ++line) {
        if (!taken[line]) lines.push_back(line);
    }
    return lines;
}

}  // namespace

Remainder::Remainder(const Position& position)
    : n_(validated_size(position)),
      blocked_(sorted_once_each(position.blocked)),
      row_taken_(n_),
      column_taken_(n_),
      diagonals_(n_) {
    for (const int sum : position.excluded_sums) diagonals_.take(Diagonals::rising({sum, 0}));
    for (const int difference : position.excluded_differences) {
        diagonals_.take(diagonals_.falling({difference, 0}));
    }
    for (const Cell queen : sorted_once_each(position.placed)) place(queen);
    if (!placed_.empty()) open_rows_ = lines_not_taken(row_taken_, size());
}

void Remainder::place(Cell queen) {
    if (row_taken_[queen.row] || column_taken_[queen.column] || !is_free(queen)) {
        hopeless_ = true;
        return;
    }
    row_taken_[queen.row] = true;
    column_taken_[queen.column] = true;
    diagonals_.flip(queen);
    placed_.push_back(queen);
}

std::vector<int> Remainder::open_columns() const { return lines_not_taken(column_taken_, size()); }

std::vector<std::uint64_t> Remainder::row_words() const {
    std::vector<std::uint64_t> words(n_);
    if (hopeless_) return words;
    const auto allow = [&](Cell cell) { words[cell.row] |= std::uint64_t{1} << cell.column; };
    for (const Cell queen : placed_) allow(queen);
    for (const int column : open_columns()) {
        for (int open = 0; open < size(); ++open) {
            if (is_free({row(open), column})) allow({row(open), column});
        }
    }
    return words;
}

std::vector<int> Remainder::with_placed(std::vector<int> open) const {
    if (placed_.empty()) return open;
    std::vector<int> board(n_);
    for (const Cell queen : placed_) board[queen.row] = queen.column;
    for (int index = 0; index < size(); ++index) board[open_rows_[index]] = open[index];
    return board;
}

BoardCallback Remainder::adding_placed(const BoardCallback& on_board) const {
    if (!on_board || placed_.empty()) return on_board;
    return [this, &on_board,
            board = with_placed(std::vector<int>(size()))](std::span<const int> open) mutable {
        for (std::size_t index = 0; index < open.size(); ++index)
            board[open_rows_[index]] = open[index];
        return on_board(board);
    };
}

}  // namespace bezzel::queens
