#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `index` is the first position, counted from 0, of the largest or the smallest of `vars`.
Constraint is_arg_max(Var index, Vars vars);
Constraint is_arg_min(Var index, Vars vars);

}  // namespace bezzel
