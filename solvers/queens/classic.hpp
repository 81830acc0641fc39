// Three plain backtracking programs, each a yardstick for the next and for the fast path.
// All fill the rows from the top, try the columns from the left, and run on one thread.
#pragma once

#include <cstdint>

#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens {

/// The widest board of `scan` and `sets`, far beyond any that they can finish.
inline constexpr int max_classic_size = 1000;
/// The widest board of `bitboard`: a row is one machine word.
inline constexpr int max_bitboard_size = 64;

/// A textbook's counters. Its consistent assignments are `search.nodes`.
struct ClassicResult {
    SearchResult search;
    std::uint64_t values_tried = 0;
    std::uint64_t checks = 0;
};

/// A loop that tests a square against each earlier queen. Each such test is a check.
ClassicResult solve_by_scan(int n, const SearchOptions& options = {},
                            const BoardCallback& on_board = {});

/// Recursion with sets of the columns and diagonals in use. Each look into a set is a check.
ClassicResult solve_by_sets(int n, const SearchOptions& options = {},
                            const BoardCallback& on_board = {});

/// Recursion with those sets as bits, which yields all the safe squares of a row at once.
SearchResult solve_by_bitboard(const Position& position, const SearchOptions& options = {},
                               const BoardCallback& on_board = {});

}  // namespace bezzel::queens
