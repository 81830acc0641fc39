// Breaking symmetry by lex-leader constraints (Crawford et al., "Symmetry-breaking predicates for
// search problems", 1996). With one fixed order on solutions, the first of each set of symmetric
// ones is no later than its image under any swap, so every swap may demand that at once.

#pragma once

#include <bezzel/solvers/symmetry/swap_finder.hpp>

namespace bezzel::symmetry {

/// Constraints that leave at least one of the best solutions.
[[nodiscard]] std::vector<Constraint> lex_leader_constraints(const Model& model,
                                                             const ModelGraph& graph,
                                                             const std::vector<Swap>& swaps);

}  // namespace bezzel::symmetry
