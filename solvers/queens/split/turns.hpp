// Counts the solutions that a half or a quarter turn leaves unchanged. For n > 1 no solution is its
// own mirror image, so by Burnside's lemma there are (all + half + 2 * quarter) / 8 classes.
#pragma once

#include <bezzel/csp/runtime/count.hpp>
#include <bezzel/solvers/parallel/units.hpp>
#include <bezzel/solvers/queens/split/stop.hpp>

namespace bezzel::queens::split {

/// A unit fixes the queens of the rows nearest the middle. Needs n > 1.
UnitIndex turn_unit_count(int n);

/// The unit's share of half + 2 * quarter. Throws Stopped.
Count count_turn_unit(int n, UnitIndex unit, StopCheck& stop);

}  // namespace bezzel::queens::split
