#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/scheduling/timeline.hpp>

namespace bezzel::scheduling {

/// The start at which the task's own cost stops falling, or `-far` if it never falls.
[[nodiscard]] std::vector<Value> best_starts(const Problem& problem);

/// Gives the timeline a list and options by a rule of priority, as a trial. Attempt 0 goes by due
/// times, and the others by rules drawn at random.
void make_first_list(const Problem& problem, Timeline& timeline, int attempt, Random& random);

}  // namespace bezzel::scheduling
