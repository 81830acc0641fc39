// Solving by structure (Freuder, "A Sufficient Condition for Backtrack-Free Search", 1982; Dechter,
// "Enhancement Schemes for Constraint Processing", 1990). In a tree, one pass of arc consistency
// from the leaves to the root leaves each value a partner in every child, so assigning from the
// root down never fails. Any other graph becomes a forest once a cycle cutset is assigned, so only
// the cutset is searched. Components are solved apart, and their counts are multiplied.

#pragma once

#include <bezzel/solvers/textbook/view.hpp>

namespace bezzel::textbook {

/// Returns whether the search ran to its end.
bool solve_by_structure(State& state, Collector& collector);

}  // namespace bezzel::textbook
