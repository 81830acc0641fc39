#pragma once

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::scheduling {

/// Keys that put first what is most pressing: each task's latest end, resources aside. With
/// `random`, it allows for waits, and for letting the lighter cost terms go last.
[[nodiscard]] std::vector<Value> latest_ends(const Workload& workload, const PrecedenceGraph& graph,
                                             Random* random = nullptr);

}  // namespace bezzel::scheduling
