#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/scheduling/timeline.hpp>

namespace bezzel::scheduling {

/// The start at which the task's own cost stops falling, or `-far` if it never falls.
[[nodiscard]] std::vector<Value> best_starts(const Problem& problem);

/// How much each thing counts in making a list from nothing. The default goes by due times.
struct PriorityRule {
    double by_due = 1, by_weight = 0;
    double by_setups = 0, by_duration = 1;  ///< Against ending soon, in the choice of a way.
    bool fills_gaps = false;                ///< Job by job, and not forward in time.

    [[nodiscard]] static PriorityRule drawn(Random& random);
    [[nodiscard]] PriorityRule varied(Random& random) const;
};

/// Gives the timeline a list and options, as a trial.
void make_first_list(const Problem& problem, Timeline& timeline, const PriorityRule& rule);

/// Takes the tasks in the order of the timeline's list, and puts each into the first gap that it
/// fits, in its best way. Sets the options, and returns the starts. It looks at one machine of each
/// way and at no other resource, so the starts only suggest an order.
[[nodiscard]] std::vector<Value> fill_gaps(const Problem& problem, Timeline& timeline,
                                           const PriorityRule& rule);

}  // namespace bezzel::scheduling
