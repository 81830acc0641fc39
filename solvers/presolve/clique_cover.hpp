// Covering the edges of a graph with large cliques, greedily. The nodes are views, so one variable
// can be several nodes.

#pragma once

#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::presolve {

/// Joins views of two different variables, neither of them negated.
struct Edge {
    Var a, b;
};

struct CliqueRules {
    /// Adding one number to both ends of an edge gives the same edge, as it does for `!=`.
    bool sliding = false;
    /// An edge may be in more than one clique.
    bool overlapping = false;
};

struct CliqueCover {
    std::vector<Vars> cliques;  ///< Each has at least three nodes.
    std::vector<bool> covered;  ///< By edge.
};

/// The edges within each of `known` count as covered from the start. Takes time in proportion to
/// the graph, and leaves edges uncovered when that has run out.
[[nodiscard]] CliqueCover cover_with_cliques(const std::vector<Edge>& edges,
                                             const std::vector<Vars>& known, CliqueRules rules);

}  // namespace bezzel::presolve
