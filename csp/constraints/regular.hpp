#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// A finite automaton, which need not be deterministic. States are any numbers, and a word for
/// which no transition exists is rejected.
struct Automaton {
    struct Transition {
        int from;
        Value symbol;
        int to;
    };
    int start = 0;
    std::vector<Transition> transitions;
    std::vector<int> accepting;
};

/// The automaton accepts the values of `word`, read in order.
Constraint regular(Vars word, Automaton automaton);

}  // namespace bezzel
