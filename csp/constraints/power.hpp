#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `result` is `base` to the power of `exponent`, where 0^0 is 1. A negative exponent gives
/// `1 / base^-exponent` rounded towards zero, and is false for a base of 0.
Constraint is_power(Var result, Var base, Var exponent);

/// That power, if there is one and it lies within +-max_value.
std::optional<Value> power_of(Value base, Value exponent);

}  // namespace bezzel
