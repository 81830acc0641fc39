#pragma once

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/linear.hpp>

namespace bezzel {

/// Compares `expr` with 0.
struct Comparison {
    Expr expr;
    Relation relation;
};

/// A rule that can say the same in arithmetic. A heuristic then sees by how much it is broken, and
/// which variables merely follow from others.
class Arithmetic : public Rule {
public:
    using Rule::Rule;

    /// It need agree with the rule only where every function has a value.
    [[nodiscard]] virtual Comparison as_comparison() const = 0;
};

}  // namespace bezzel
