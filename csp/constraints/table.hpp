#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

using Tuples = std::vector<std::vector<Value>>;

/// The variables take the values of one of the rows, each of which has a value for each variable.
Constraint table(Vars vars, Tuples allowed);

/// They take the values of none of the rows.
Constraint forbidden_table(Vars vars, Tuples forbidden);

}  // namespace bezzel
