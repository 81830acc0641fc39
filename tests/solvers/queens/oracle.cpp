#include "oracle.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>

#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::queens::test {

bool obeys_the_rules(const Puzzle& puzzle, const Board& board) {
    if (std::ssize(board) != puzzle.n) return false;
    for (int row = 0; row < puzzle.n; ++row) {
        for (int above = 0; above < row; ++above) {
            const int distance = std::abs(board[row] - board[above]);
            if (distance == 0 || distance == row - above) return false;
        }
        for (const Diagonal diagonal : puzzle.excluded) {
            const int sign = diagonal.kind == Diagonal::Kind::sum ? 1 : -1;
            if (row + sign * board[row] == diagonal.value) return false;
        }
    }
    const auto has_queen = [&](Square square) { return board[square.row] == square.column; };
    return std::all_of(puzzle.placed.begin(), puzzle.placed.end(), has_queen) &&
           std::none_of(puzzle.blocked.begin(), puzzle.blocked.end(), has_queen);
}

Boards brute_force(const Puzzle& puzzle) {
    static std::map<int, Boards> open_boards;
    if (!open_boards.contains(puzzle.n)) {
        Boards& boards = open_boards[puzzle.n];
        Board board(puzzle.n);
        std::iota(board.begin(), board.end(), 0);
        do {
            if (obeys_the_rules({puzzle.n}, board)) boards.push_back(board);
        } while (std::next_permutation(board.begin(), board.end()));
    }
    Boards boards = open_boards[puzzle.n];
    std::erase_if(boards, [&](const Board& board) { return !obeys_the_rules(puzzle, board); });
    return boards;
}

Puzzle random_puzzle(int n, int most, std::uint64_t seed) {
    Random random(seed);
    const auto square = [&] { return Square{random.below(n), random.below(n)}; };
    Puzzle puzzle{n};
    puzzle.placed.resize(random.below(std::min(most, 2) + 1));
    puzzle.blocked.resize(random.below(most * n + 1));
    std::generate(puzzle.placed.begin(), puzzle.placed.end(), square);
    std::generate(puzzle.blocked.begin(), puzzle.blocked.end(), square);
    for (int left = random.below(most + 1); left > 0; --left) {
        const Square on = square();
        puzzle.excluded.push_back(random.below(2) == 0
                                      ? Diagonal{Diagonal::Kind::sum, on.row + on.column}
                                      : Diagonal{Diagonal::Kind::difference, on.row - on.column});
    }
    return puzzle;
}

Position position_of(const Puzzle& puzzle) {
    Position position{puzzle.n};
    for (const Square square : puzzle.placed)
        position.placed.push_back({square.row, square.column});
    for (const Square square : puzzle.blocked)
        position.blocked.push_back({square.row, square.column});
    for (const Diagonal diagonal : puzzle.excluded) {
        (diagonal.kind == Diagonal::Kind::sum ? position.excluded_sums
                                              : position.excluded_differences)
            .push_back(diagonal.value);
    }
    return position;
}

BoardCallback collect_into(Boards& boards) {
    return [&boards](std::span<const int> columns) {
        boards.emplace_back(columns.begin(), columns.end());
        return true;
    };
}

}  // namespace bezzel::queens::test
