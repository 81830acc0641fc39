#pragma once

#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

using Transitions = std::vector<Automaton::Transition>;

/// The propagator for an automaton with at most 64 symbols at each position; false, and nothing
/// posted, for more. Models reach it through regular.hpp. `layers` has the transitions for each
/// position, all of which lie on a path from the start to an accepting state.
bool post_layered_graph(Engine& engine, const Vars& word, const std::vector<Transitions>& layers);

}  // namespace bezzel
