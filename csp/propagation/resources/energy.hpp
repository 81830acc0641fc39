// A check that a resource has room for its work. Models reach it through cumulative.hpp.

#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// It only finds dead ends early: something else must enforce the capacity.
void post_energy_check(Engine& engine, std::vector<Span> tasks, Var capacity);

}  // namespace bezzel
