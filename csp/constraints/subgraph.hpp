// Constraints on the shape of a part of a graph: networks, regions, trees and paths.

#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// A fixed graph, with a Boolean for each node and each edge that says whether it is chosen. Nodes
/// count from 0, and `BoolVar(1)` stands for one that is always chosen.
///
/// Each constraint below also says that the two ends of a chosen edge are chosen, and throws an
/// Error if an end is no node.
struct Subgraph {
    struct Edge {
        int from, to;
        BoolVar chosen;
    };
    BoolVars nodes;
    std::vector<Edge> edges;
};

// ---- Edges run both ways ----

/// Some node is chosen, and chosen edges join all that are.
Constraint connected(Subgraph graph);

/// The chosen edges have no cycle.
Constraint forest(Subgraph graph);

/// Connected, and without a cycle.
Constraint tree(const Subgraph& graph);

/// What is chosen is one path from `source` to `sink` that visits no node twice.
Constraint simple_path(const Subgraph& graph, Var source, Var sink);

// ---- Edges run from `from` to `to` ----

/// `root` is chosen, and chosen edges lead from it to every chosen node.
Constraint reachable(Subgraph graph, Var root);

/// The chosen edges have no directed cycle.
Constraint acyclic(Subgraph graph);

/// As `reachable`, and there is only one way to each node.
Constraint directed_tree(const Subgraph& graph, Var root);

/// As `simple_path`, along the edges' directions.
Constraint directed_path(const Subgraph& graph, Var source, Var sink);

}  // namespace bezzel
