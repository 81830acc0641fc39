// The propagators for `x == y` and `x != y`. Models reach them through linear.hpp.

#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// If `condition`, a value that one variable loses goes from the other too. With a precedence each
/// way for the bounds, this makes `x == y`.
void post_same_holes(Engine& engine, Atom condition, Var x, Var y);

/// If `condition`, then `x != y`.
void post_different(Engine& engine, Atom condition, Var x, Var y);

}  // namespace bezzel
