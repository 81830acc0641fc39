// And, or, not and implication, over any constraints: `model.add(x + 3 <= y || y + 2 <= x)`.

#pragma once

#include <vector>

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// Over no constraints, `any_of` is false and `all_of` is true.
Constraint any_of(std::vector<Constraint> parts);
Constraint all_of(std::vector<Constraint> parts);

Constraint operator||(const Constraint& a, const Constraint& b);
Constraint operator&&(const Constraint& a, const Constraint& b);
Constraint implies(const Constraint& condition, const Constraint& consequence);
Constraint iff(const Constraint& a, const Constraint& b);

}  // namespace bezzel
