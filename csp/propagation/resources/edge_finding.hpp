// Reasoning about sets of tasks on one machine. Models reach it through no_overlap.hpp.

#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// It only prunes: something else must see to it that the tasks do not overlap. With `has_pairs`,
/// it leaves out what a Boolean for each pair of tasks does anyway.
void post_edge_finding(Engine& engine, const std::vector<Span>& tasks, bool has_pairs);

}  // namespace bezzel
