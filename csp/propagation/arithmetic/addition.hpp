#pragma once

#include <array>

#include <bezzel/csp/engine.hpp>

namespace bezzel {

/// Three views of different variables add up to zero.
void post_addition(Engine& engine, const std::array<Var, 3>& terms);

}  // namespace bezzel
