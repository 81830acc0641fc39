#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `result == x * y`.
Constraint is_product(Var result, Var x, Var y);

}  // namespace bezzel
