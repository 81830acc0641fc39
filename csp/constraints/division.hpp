#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `result == x / y`, rounded towards zero as in C++. False if `y` is 0.
Constraint is_quotient(Var result, Var x, Var y);

/// `result == x % y`, which has the sign of `x`. False if `y` is 0.
Constraint is_remainder(Var result, Var x, Var y);

}  // namespace bezzel
