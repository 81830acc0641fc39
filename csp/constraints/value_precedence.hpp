#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// Each of `values` may occur in `vars` only after the one before it has. Other values are free.
/// Where the values are interchangeable, such as colours, this leaves one solution of each class.
Constraint value_precedence(Vars vars, std::vector<Value> values);

}  // namespace bezzel
