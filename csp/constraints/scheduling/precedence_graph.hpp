// What follows from the links between tasks alone.

#pragma once

#include <vector>

#include <bezzel/csp/constraints/scheduling/workload.hpp>

namespace bezzel::scheduling {

struct PrecedenceGraph {
    explicit PrecedenceGraph(const Workload& workload);

    /// A link that does not lead forward in `order` limits a wait, or closes a cycle.
    [[nodiscard]] bool leads_forward(int from, int to) const { return place[from] < place[to]; }

    std::vector<std::vector<Link>> followers;  ///< By task: its links, seen from the other end.
    std::vector<int> order, place;             ///< The tasks, and where each stands among them.
    std::size_t before_cycles = 0;  ///< How many of `order` neither lie on a cycle nor follow one.
    std::vector<Value> heads;       ///< By task: its earliest start.
    std::vector<Value> tails;       ///< By task: the longest chain that follows its end.
};

}  // namespace bezzel::scheduling
