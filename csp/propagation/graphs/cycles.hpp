#pragma once

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/graphs/digraph.hpp>

namespace bezzel {

/// The chosen edges have no cycle. Models reach this through subgraph.hpp.
void post_no_cycles(Engine& engine, Digraph graph);

}  // namespace bezzel
