#pragma once

#include <bezzel/csp/constraint.hpp>
#include <bezzel/csp/domain.hpp>

namespace bezzel {

/// `x` takes one of these values.
Constraint is_in(Var x, Domain values);

}  // namespace bezzel
