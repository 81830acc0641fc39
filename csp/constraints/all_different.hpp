#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// No two of the variables take the same value.
Constraint all_different(Vars vars);

/// The same for `item(0)`, ..., `item(count - 1)`.
template <std::invocable<int> Item>
Constraint all_different(int count, Item item) {
    return all_different(make_vars(count, item));
}

}  // namespace bezzel
