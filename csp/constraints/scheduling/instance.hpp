#pragma once

#include <optional>

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>

namespace bezzel::scheduling {

/// A workload, and what is worked out from it before any search.
struct Instance {
    explicit Instance(Workload given) : workload(std::move(given)), graph(workload) {}

    Workload workload;
    PrecedenceGraph graph;
    std::optional<Schedule>
        first;  ///< See solvers/scheduling/greedy.hpp. It may overrun its limits.
};

}  // namespace bezzel::scheduling
