// Constraints restated in arithmetic. A heuristic then sees by how much one is broken, and which
// variables merely follow from others.

#pragma once

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/linear.hpp>

namespace bezzel {

/// Compares `expr` with 0.
struct Comparison {
    Expr expr;
    Relation relation;
};

/// The same as a global constraint, in comparisons and logic. None for a kind that has no such
/// form, or is in it already, and none if it would be very long.
[[nodiscard]] std::optional<Constraint> decomposition(const Rule& rule);

/// The negation of the decomposition, or else forward checking.
[[nodiscard]] Constraint decomposed_negation(const Rule& rule);

/// The rule or its decomposition as one comparison, in which a part of a logical formula counts as
/// 0 or 1. It agrees with the rule wherever every function has a value.
[[nodiscard]] std::optional<Comparison> as_comparison(const Rule& rule);

}  // namespace bezzel
