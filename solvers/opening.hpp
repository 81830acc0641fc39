// An easy model needs neither presolve nor learning: plain search is done before they are set up.

#pragma once

#include <optional>

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// Searches briefly for one solution, or the best, and gives the result if that was enough.
/// Otherwise it has called nobody.
[[nodiscard]] std::optional<Result> solve_if_easy(const Model& model, const Options& options,
                                                  const SolutionCallback& callback);

}  // namespace bezzel
