#pragma once

#include <functional>

#include <bezzel/csp/engine.hpp>

namespace bezzel {

// Small pieces that several rules post. Like Engine::add_clause, they heed the current condition.

/// `x` lies from `min` to `max`.
void post_range(Engine& engine, Var x, Value min, Value max);

/// `x` takes one of `values`. A wide gap costs one clause, not one hole for each value.
void post_within(Engine& engine, Var x, const Domain& values);

using ValuePairs = std::vector<std::pair<Value, Value>>;

/// `(x, y)` is one of the pairs: each value of one variable needs a partner in the other.
void post_pairs(Engine& engine, Var x, Var y, ValuePairs pairs);

/// `result == function(x)`, value by value, so `x` must have few.
void post_mapping(Engine& engine, Var result, Var x, const std::function<Value(Value)>& function);

/// `|x|`: a view if the sign is known, or else a helper variable. It is never negative.
Var magnitude(Engine& engine, Var x);

/// `result` is 0 or has the sign of `x * y`.
void post_sign_of_product(Engine& engine, Var result, Var x, Var y);

}  // namespace bezzel
