#pragma once

#include <bezzel/csp/constraints/setups.hpp>

namespace bezzel {

/// Enforces a machine's set-up times and their total, in memory that grows with the tasks alone.
/// No task is shorter than `shortest`.
void post_neighbours(Engine& engine, std::shared_ptr<const SetupFields> machine, Value shortest);

}  // namespace bezzel
