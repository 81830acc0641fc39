// The ways other than by an equation in which `Definitions` finds that a variable follows from
// others.

#pragma once

#include <bezzel/solvers/local/definitions.hpp>

namespace bezzel {

/// What the term's variable comes to where `expr` is 0. Its coefficient is 1 or -1.
[[nodiscard]] Expr solved_for(const Term& term, const Expr& expr, const Model& model);

/// Defines each variable that equals one thing if a condition holds, and another if it does not.
/// Returns which of the model's constraints that uses up.
std::vector<bool> define_by_cases(const Model& model, const std::vector<bool>& is_decision,
                                  Definitions& made);

/// Defines each variable that is only ever pushed one way as the bound that holds it back.
void define_by_bounds(const Model& model, const std::vector<bool>& is_decision, Definitions& made);

}  // namespace bezzel
