// Most variables of a model are no decisions: a cost, a load or an end follows from others. A
// heuristic should set the decisions and work out the rest, so it must first tell them apart.

#pragma once

#include <optional>
#include <vector>

#include <bezzel/csp/constraints/comparison.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel {

/// What a constraint says in arithmetic, if it can be said so. A statement about a variable of two
/// values is a plain term in it.
[[nodiscard]] std::optional<Comparison> comparison_of(const Constraint& constraint,
                                                      const Model& model);

/// A model's constraints, sorted into three kinds.
struct Definitions {
    /// `is_decision` marks variables, by number, that must not get a definition. A variable that is
    /// only ever pushed one way is defined as the least that it can be, which loses no best
    /// solution. Throws DeadlinePoll::Expired once the deadline has passed.
    Definitions(const Model& model, const std::vector<bool>& is_decision,
                const Deadline& deadline = Deadline());

    std::vector<std::optional<Expr>> of_variable;  ///< They may refer to each other in a cycle.
    std::vector<Comparison> comparisons;           ///< Those that define nothing.
    std::vector<Constraint> others;
};

}  // namespace bezzel
