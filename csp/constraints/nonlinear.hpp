#pragma once

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/linear.hpp>

namespace bezzel {

/// Compares an expression that calls functions with 0. The operators in expr.hpp come to this.
Constraint nonlinear(const Expr& expr, Relation relation);

}  // namespace bezzel
