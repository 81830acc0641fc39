// An automaton along a word, as an expression. There is none unless each letter reads at most one
// cell and, if the automaton has states, those cells come in ascending order.

#pragma once

#include <bezzel/csp/constraints/excess_rule.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/solvers/pricing/expressions.hpp>

namespace bezzel::pricing {

/// Its total, plus what `at_end` says of its last state.
[[nodiscard]] std::optional<Affine> unroll(Expressions& expressions,
                                           const CountingAutomaton& automaton,
                                           std::span<const Affine> word,
                                           const std::function<Value(int)>& at_end);

/// The total of one without states. There is a factor for each letter, or none.
[[nodiscard]] std::optional<Affine> add_up(Expressions& expressions,
                                           const CountingAutomaton& automaton,
                                           std::span<const Affine> word,
                                           std::span<const Value> factors);

/// It is 0 if the word is accepted, and else more. The transitions are sorted by their states.
[[nodiscard]] std::optional<Affine> count_faults(Expressions& expressions,
                                                 const Automaton& automaton,
                                                 std::span<const Affine> word);

/// Of the transitions that a deterministic one takes. They are sorted by state and symbol.
[[nodiscard]] std::optional<Affine> total_cost(Expressions& expressions, const Automaton& automaton,
                                               std::span<const Value> costs,
                                               std::span<const Affine> word);

}  // namespace bezzel::pricing
