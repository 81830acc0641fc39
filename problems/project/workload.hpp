// A plan as the heuristics of solvers/scheduling see it.

#pragma once

#include <bezzel/problems/project/plan.hpp>
#include <bezzel/solvers/scheduling/precedence_graph.hpp>

namespace bezzel::project {

[[nodiscard]] scheduling::Workload workload_of(const Plan& plan);

/// Throws an Error that spells out a cycle of precedences, if there is one.
void refuse_cycle(const Plan& plan, const scheduling::PrecedenceGraph& graph);

[[nodiscard]] Value makespan_of(const Plan& plan, const std::vector<Value>& starts);

/// A valid schedule with its tasks moved as early as they go. Should that change the cost, which
/// has been reported by then, the schedule comes back as it is.
[[nodiscard]] Schedule compacted(const Plan& plan, const Schedule& schedule);

}  // namespace bezzel::project
