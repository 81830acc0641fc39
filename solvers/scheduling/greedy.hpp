// A first schedule for a workload, by a rule of priority. The models of the commands `jobshop` and
// `project` take their horizon from it, so a stored checkpoint opens only while it stays the same.

#pragma once

#include <bezzel/csp/constraints/scheduling/instance.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::scheduling {

/// Keys that put first what is most pressing: each task's latest end, resources aside. With
/// `random`, it allows for waits.
[[nodiscard]] std::vector<Value> latest_ends(const Workload& workload, const PrecedenceGraph& graph,
                                             Random* random = nullptr);

/// It may overrun its limits.
[[nodiscard]] Schedule greedy_schedule(const Workload& workload, const PrecedenceGraph& graph);
[[nodiscard]] Instance with_first_schedule(Instance instance);

/// A valid schedule with its tasks moved as early as they go, into gaps too. If that would change
/// its cost or make it end later, the schedule comes back as it is.
[[nodiscard]] Schedule left_shifted(const Instance& instance, const Schedule& schedule);

}  // namespace bezzel::scheduling
