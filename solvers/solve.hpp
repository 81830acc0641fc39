// The three questions that can be put to a model. `options.solver` says who answers.

#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// One solution or, if the model has an objective, the best one.
Result solve(const Model& model, const Options& options = {});

/// Calls `callback` on every solution, one call at a time. The objective is ignored.
Result solve_all(const Model& model, const Options& options, SolutionCallback callback);
Result solve_all(const Model& model, SolutionCallback callback);

/// Counts the solutions. The objective is ignored.
Result count_solutions(const Model& model, const Options& options = {});

/// Any of the three. Under Goal::one, `callback` sees each improving solution.
Result solve(const Model& model, Goal goal, const Options& options, SolutionCallback callback = {});

/// The same for a collector that others also feed, such as the ranks of a cluster.
Result solve(Collector& collector);

}  // namespace bezzel
