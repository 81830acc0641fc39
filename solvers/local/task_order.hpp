// Fixing a task's start leaves no room to shorten a schedule. What is worth keeping is the order in
// which the tasks use each resource.

#pragma once

#include <vector>

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// `first <= second`.
using Ordering = std::pair<Var, Var>;

/// Precedences among the tasks of `resource` whose starts are not `free`, which hold in `best` and
/// keep those tasks within the capacity wherever they slide. Both lists are by variable number.
std::vector<Ordering> orderings_to_keep(const Resource& resource, Tuple best,
                                        const std::vector<bool>& free);

}  // namespace bezzel
