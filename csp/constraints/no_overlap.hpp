#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// The tasks share a machine that does one thing at a time. A task of no length may sit anywhere.
/// No task that is present has a negative duration.
Constraint no_overlap(const Tasks& tasks);

/// The same, but a task of no length may not sit strictly inside another.
Constraint no_overlap_strict(const Tasks& tasks);

/// The pause between the end of one task and the start of another, by their places in the list.
using PairGap = std::function<Value(std::size_t, std::size_t)>;

/// For Rule::post: `no_overlap_strict`, in which the pairs that get a Boolean also keep their gap.
void post_machine_with_gaps(Engine& engine, const Tasks& tasks, PairGap gap);

/// Up to this many tasks, each pair gets a Boolean for its order, which the search can decide and
/// learn about.
inline constexpr std::size_t most_tasks_with_pairs = 64;

}  // namespace bezzel
