#pragma once

#include <optional>

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// Adds one row that follows from the others, if it is much tighter than any of them alone.
/// `cost` is what will be minimised.
void add_surrogate_row(Draft& draft, std::optional<Var> cost);

}  // namespace bezzel::flatzinc
