// A base for rules that count along a list of variables and charge for what passes a limit: hours
// in a month, days in a row, forbidden neighbours. One such rule stands for thousands of clauses
// and sums, and still says what it means, so the pricing search can plan with it.

#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// A deterministic automaton in which each step adds an amount to a total.
struct CountingAutomaton {
    struct Step {
        int next;
        Value amount;
    };
    std::function<Step(int state, Value symbol)> step;
    int start = 0;
    bool has_states = true;  ///< If not, it stays at `start`, and the total is a plain sum.
};

/// How far `sign * total` passes `bound`, in units begun. The automaton reads `count` variables of
/// a scope from `first` on.
struct Excess {
    const CountingAutomaton& automaton;
    std::size_t first, count;
    Value sign, bound, unit = 1;
    /// For an automaton without states: a factor for the amount of each variable, or none.
    std::span<const Value> factors;
};

/// The last variable of the scope is the sum of some excesses. For a hard rule it is the constant
/// 0.
class ExcessRule : public Rule {
public:
    using Rule::Rule;

    virtual void for_each_excess(const std::function<void(const Excess&)>& visit) const = 0;

    [[nodiscard]] bool check(Tuple values) const final;
};

}  // namespace bezzel
