// A clause that is learnt from a long sum names the very terms that made it too large, and says
// nothing about the many other ways to reach the same total. With a variable for each partial sum,
// one clause can speak of them all, which can shorten a proof exponentially (Abío and Stuckey,
// "Conflict directed lazy decomposition", 2012).

#pragma once

#include <optional>

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// The same model with each long equation as a tree of short ones, over new variables that follow
/// its own. Nothing if it has no such equation.
[[nodiscard]] std::optional<Model> with_partial_sums(const Model& model);

}  // namespace bezzel
