// What the tests of N-Queens share: random puzzles, and their solutions by trying every
// permutation.
#pragma once

#include <cstdint>
#include <vector>

#include <bezzel/problems/queens/puzzle.hpp>
#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

#include "support/instruction_sets.hpp"

namespace bezzel::queens::test {

using Board = std::vector<int>;
using Boards = std::vector<Board>;

/// The rules, pair by pair.
bool obeys_the_rules(const Puzzle& puzzle, const Board& board);

/// In lexicographic order. For n up to 8.
Boards brute_force(const Puzzle& puzzle);

/// Up to two placed queens, `most` excluded diagonals and `most` * n blocked squares.
Puzzle random_puzzle(int n, int most, std::uint64_t seed);

Position position_of(const Puzzle& puzzle);

/// A callback that appends to `boards`.
BoardCallback collect_into(Boards& boards);

}  // namespace bezzel::queens::test
