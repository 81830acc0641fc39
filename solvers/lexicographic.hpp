#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// What `solve` does for a model with later objectives.
[[nodiscard]] Result solve_lexicographic(const Model& model, const Options& options,
                                         const SolutionCallback& callback);

}  // namespace bezzel
