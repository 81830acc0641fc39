#pragma once

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/linear.hpp>

namespace bezzel {

/// Posts that `formula` compares with 0 as `relation` says, if it is a sum of Booleans and of
/// products of two, and the engine does not learn. Otherwise it posts nothing, and returns false.
[[nodiscard]] bool post_quadratic_sum(Engine& engine, const Formula& formula, Relation relation);

}  // namespace bezzel
