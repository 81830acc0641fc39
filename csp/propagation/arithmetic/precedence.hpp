#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// If `condition`, then `before <= after`. The views' offsets carry any delay. Models reach this
/// by writing `start + duration <= next`.
void post_precedence(Engine& engine, Atom condition, Var before, Var after);

}  // namespace bezzel
