#pragma once

#include <bezzel/csp/engine.hpp>

namespace bezzel {

/// The propagator for `result == array[index]` over constants. Models reach it through element.hpp.
void post_lookup(Engine& engine, Var result, const std::vector<Value>& array, Var index);

}  // namespace bezzel
