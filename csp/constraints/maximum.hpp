#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `result` is the largest, or the smallest, of `vars`. False if there are none.
Constraint is_max(Var result, Vars vars);
Constraint is_min(Var result, Vars vars);

/// `result == |x|`.
Constraint is_abs(Var result, Var x);

}  // namespace bezzel
