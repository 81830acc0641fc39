#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// How much `all_different` infers.
enum class Strength {
    automatic,  ///< Chosen from the domains and Options::inference.
    value,      ///< A value that is taken goes from the others.
    bounds,     ///< Also, k variables that lie within k adjacent values keep the others out.
    domain,     ///< Every value that is left is part of a solution.
};

/// No two of the variables take the same value.
Constraint all_different(Vars vars, Strength strength = Strength::automatic);

/// The same for `item(0)`, ..., `item(count - 1)`.
template <std::invocable<int> Item>
Constraint all_different(int count, Item item, Strength strength = Strength::automatic) {
    return all_different(make_vars(count, item), strength);
}

/// No two take the same value, unless it is `shared`.
Constraint all_different_except(Vars vars, Value shared);

}  // namespace bezzel
