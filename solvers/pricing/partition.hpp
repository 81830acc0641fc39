#pragma once

#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/solvers/pricing/interner.hpp>

namespace bezzel::pricing {

/// Sorts the cells into rows, and gives for each cell the one that stands for its row. A *link* is
/// the scope of something that cannot be priced, so it should lie within a row. A sum may lie
/// within a row or cross many. All lists of cells are ascending.
[[nodiscard]] std::vector<int> find_rows(int cells, const std::vector<std::vector<int>>& links,
                                         const Interner<int>& sums, DeadlinePoll& poll);

}  // namespace bezzel::pricing
