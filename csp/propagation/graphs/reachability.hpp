#pragma once

#include <bezzel/csp/constraints/subgraph.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

/// Chosen edges lead from `root` to every chosen node. Without a root, edges run both ways and join
/// all chosen nodes. Models reach this through subgraph.hpp.
void post_reachability(Engine& engine, const Subgraph& graph, std::optional<Var> root);

}  // namespace bezzel
