#pragma once

#include <bezzel/csp/constraints/regular.hpp>

namespace bezzel {

/// The automaton accepts `word`, and `total` is the sum of the costs of the transitions that it
/// takes. Throws an Error unless there is one cost for each transition, and no state has two
/// different transitions on one symbol.
Constraint cost_regular(Vars word, const Automaton& automaton, const std::vector<Value>& costs,
                        Var total);

}  // namespace bezzel
