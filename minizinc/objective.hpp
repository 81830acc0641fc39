// What the rows of a draft say about its objective.

#pragma once

#include <optional>

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// `cost` as a sum, but for a constant, with the sums within it spelt out. The searches try each
/// term at its cheapest first.
[[nodiscard]] std::vector<Term> cost_terms(Draft& draft, Var cost);

/// A model whose solutions are *rays*: directions in which any solution can be moved for ever,
/// staying a solution while `cost` falls. None if the domain of `cost` rules that out.
[[nodiscard]] std::optional<Model> ray_model(Draft& draft, Var cost);

}  // namespace bezzel::flatzinc
