#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// No two rectangles overlap. Rectangle i spans `across[i]` on one axis and `up[i]` on the other,
/// and is present if both are. A present one has no negative side, and if it has no area it may
/// lie anywhere. Throws an Error unless the lists are equally long.
Constraint no_overlap_2d(Tasks across, Tasks up);

/// The same, but a rectangle of no area may not lie inside another or cross it: of any two, one
/// ends before the other starts on some axis. This is MiniZinc's `diffn`.
Constraint no_overlap_2d_strict(Tasks across, Tasks up);

}  // namespace bezzel
