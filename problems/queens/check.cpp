#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include <fmt/core.h>

#include <bezzel/problems/queens/check.hpp>

namespace bezzel::queens {
namespace {

/// The rows, columns and diagonals on which queens stand.
class HeldLines {
public:
    explicit HeldLines(int n) : n_(n), held_(6 * n_) {}

    [[nodiscard]] bool holds(Diagonal diagonal) const { return held_[index_of(diagonal)]; }

    /// False if one of the queen's four lines was held already.
    bool take(Square queen) {
        return take_line(queen.row) && take_line(n_ + queen.column) &&
               take_line(index_of({Diagonal::Kind::sum, queen.row + queen.column})) &&
               take_line(index_of({Diagonal::Kind::difference, queen.row - queen.column}));
    }

private:
    [[nodiscard]] std::size_t index_of(Diagonal diagonal) const {
        return (diagonal.kind == Diagonal::Kind::sum ? 2 * n_ : 5 * n_) + diagonal.value;
    }

    bool take_line(std::size_t line) {
        if (held_[line]) return false;
        held_[line] = true;
        return true;
    }

    std::size_t n_;
    std::vector<bool> held_;
};

/// Looks for attacks and for queens on excluded diagonals. `queen_at` gives each queen by its
/// index.
template <class QueenAt>
std::optional<std::string> check_lines(const Puzzle& puzzle, int queens, QueenAt queen_at) {
    // The bits say that there is a fault; only then does a scan look for the queen to blame.
    const auto first_queen = [&](auto is_guilty) {
        int index = 0;
        while (!is_guilty(queen_at(index))) ++index;
        return queen_at(index);
    };
    HeldLines lines(puzzle.n);
    for (int index = 0; index < queens; ++index) {
        const Square queen = queen_at(index);
        if (lines.take(queen)) continue;
        return find_attack(
            first_queen([&](Square other) { return find_attack(other, queen).has_value(); }),
            queen);
    }
    for (const Diagonal diagonal : puzzle.excluded) {
        if (!lines.holds(diagonal)) continue;
        const Square queen = first_queen(
            [&](Square other) { return diagonal.column_in(other.row) == other.column; });
        return fmt::format("the queen at {} stands on an excluded diagonal", to_text(queen));
    }
    return std::nullopt;
}

std::string stands_on_blocked_square(Square queen) {
    return fmt::format("the queen at {} stands on a blocked square", to_text(queen));
}

}  // namespace

std::optional<std::string> find_attack(Square a, Square b) {
    const int rows = std::abs(a.row - b.row);
    const int columns = std::abs(a.column - b.column);
    if (rows != 0 && columns != 0 && rows != columns) return std::nullopt;
    const char* line = columns == 0 ? "column" : "diagonal";
    return fmt::format("the queens at {} and {} attack each other along a {}", to_text(a),
                       to_text(b), rows == 0 ? "row" : line);
}

std::optional<std::string> find_clash(const Puzzle& puzzle) {
    if (puzzle.placed.empty()) return std::nullopt;
    // A queen that is named twice is still one queen.
    std::vector<Square> queens = puzzle.placed;
    std::sort(queens.begin(), queens.end());
    queens.erase(std::unique(queens.begin(), queens.end()), queens.end());

    const auto queen_at = [&](int index) { return queens[index]; };
    if (auto fault = check_lines(puzzle, static_cast<int>(queens.size()), queen_at)) return fault;
    for (const Square square : puzzle.blocked) {
        if (std::binary_search(queens.begin(), queens.end(), square)) {
            return stands_on_blocked_square(square);
        }
    }
    return std::nullopt;
}

std::optional<std::string> find_fault(const Puzzle& puzzle, std::span<const int> columns) {
    const int n = puzzle.n;
    if (std::ssize(columns) != n)
        return fmt::format("the number of rows is {}, not {}", columns.size(), n);
    for (int row = 0; row < n; ++row) {
        if (columns[row] >= 0 && columns[row] < n) continue;
        return fmt::format("the queen of row {} is in column {}, but the columns are 1 to {}",
                           row + 1, columns[row] + 1, n);
    }
    const auto queen_at = [&](int row) { return Square{row, columns[row]}; };
    if (auto fault = check_lines(puzzle, n, queen_at)) return fault;
    for (const Square square : puzzle.blocked) {
        if (queen_at(square.row) == square) return stands_on_blocked_square(square);
    }
    for (const Square square : puzzle.placed) {
        if (queen_at(square.row) != square)
            return fmt::format("the queen placed at {} is missing", to_text(square));
    }
    return std::nullopt;
}

}  // namespace bezzel::queens
