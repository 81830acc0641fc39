// By how much a constraint is broken, for the kinds that are not read as arithmetic. A local search
// follows this number down to 0, which it is exactly when the constraint holds.

#pragma once

#include <memory>

#include <bezzel/csp/constraint.hpp>

namespace bezzel::local {

struct Violation {
    std::function<Value(Tuple)> whole;
    /// The share of the whole that depends on one position: a change there changes both alike.
    /// Without it, the whole is worked out again after each change.
    std::function<Value(Tuple, std::size_t position)> share;
    std::size_t effort = 0;  ///< Of one call, in values looked at.
};

/// A lambda or a user's own rule is broken by 1 or not at all.
[[nodiscard]] Violation violation_of(const Constraint& constraint);

}  // namespace bezzel::local
