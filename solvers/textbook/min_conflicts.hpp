// Min-conflicts (Minton, Johnston, Philips and Laird, "Minimizing Conflicts: A Heuristic Repair
// Method for Constraint Satisfaction and Scheduling Problems", 1992). Give every variable a value,
// then keep moving a variable that is in conflict to its value with the fewest conflicts. It is
// often very quick, but it keeps no record of where it has been, so it can never prove anything:
// when it gives up, the status is `unknown`.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::textbook {

/// Throws an Error if asked to list or count.
Result solve_by_min_conflicts(Collector& collector);

}  // namespace bezzel::textbook
