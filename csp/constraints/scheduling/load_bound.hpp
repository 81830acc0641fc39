#pragma once

#include <vector>

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>

namespace bezzel::scheduling {

/// Work for a resource that cannot begin before `head`, and after which `tail` must still pass.
struct Load {
    Value head;
    Wide work;
    Value tail;
};

/// No schedule of these loads, on a resource that does `capacity` work in a unit of time, is
/// shorter than this.
[[nodiscard]] Value load_bound(std::vector<Load> loads, Value capacity);

/// For a workload that aims at its makespan: no schedule costs less, by the load on each resource.
[[nodiscard]] Value least_makespan(const Workload& workload, const PrecedenceGraph& graph);

}  // namespace bezzel::scheduling
