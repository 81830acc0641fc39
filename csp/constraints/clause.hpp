// Logic over atoms alone. It says nothing that logic.hpp cannot, but takes one small object where
// that takes one for each atom, which matters in a model with millions of clauses.

#pragma once

#include <vector>

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// At least one of `atoms` holds.
Constraint clause(std::vector<Atom> atoms);

/// `result` holds exactly when at least one of `atoms` does.
Constraint or_gate(Atom result, std::vector<Atom> atoms);

/// If `condition` holds, so does `constraint`.
Constraint only_if(Atom condition, Constraint constraint);

/// `condition` holds exactly when `constraint` does.
Constraint exactly_if(Atom condition, Constraint constraint);

}  // namespace bezzel
