#pragma once

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::scheduling {

/// Whether the tasks form chains, called jobs, without deadlines or limits on waits, and each way
/// of doing one needs just one machine.
[[nodiscard]] bool is_shop(const Workload& workload, const PrecedenceGraph& graph);

/// A schedule for a shop in n log n time, in which tasks with lower keys go first. With `random`,
/// the choices of machines are shaken.
[[nodiscard]] Schedule dispatch(const Workload& shop, const PrecedenceGraph& graph,
                                const std::vector<Value>& keys, Random* random = nullptr);

}  // namespace bezzel::scheduling
