#pragma once

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/linear.hpp>

namespace bezzel {

/// Compares an expression that calls functions with 0. The operators in expr.hpp come to this.
Constraint nonlinear(const Expr& expr, Relation relation);

/// A call's helper variable, and when the call has a value.
struct CallHelper {
    Var result;
    Atom defined = always;
};

/// The helper that the engine gave this call, if it has posted a comparison with it.
std::optional<CallHelper> helper_of(Engine& engine, const std::shared_ptr<const Call>& call);

}  // namespace bezzel
