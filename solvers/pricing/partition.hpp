#pragma once

#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/solvers/pricing/interner.hpp>

namespace bezzel::pricing {

/// Anything but a sum or an automaton that reads more cells is not taken for a sign of a row.
inline constexpr std::size_t longest_window = 8;

/// Whether more than this part of all cells is in rows worth planning, and not nearly all in one.
[[nodiscard]] bool are_long_rows(const std::vector<int>& sizes, double part);

/// Sorts the cells into rows, and gives for each cell the one that stands for its row. A *link* is
/// the scope of something that cannot be priced, so it should lie within a row. A sum may lie
/// within a row or cross many. All lists of cells are ascending.
[[nodiscard]] std::vector<int> find_rows(int cells, const std::vector<std::vector<int>>& links,
                                         const Interner<int>& sums, DeadlinePoll& poll);

}  // namespace bezzel::pricing
