#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `result == array[index]`. False if `index` lies outside the array, which may hold constants.
/// For an array that counts from 1, pass `index - 1`.
Constraint is_element(Var result, Vars array, Var index);

}  // namespace bezzel
