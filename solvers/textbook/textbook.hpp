// The way into the algorithms of an AI course. `solve` in solvers/solve.hpp leads here.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// What AC-3 leaves of each domain, by variable number. Nothing if it empties one, which proves
/// that there is no solution. If it is stopped early, the domains may hold more.
std::optional<std::vector<Domain>> arc_consistent_domains(const Model& model,
                                                          const Options& options = {});

namespace textbook {

/// Is it one of `bt`, `bj`, `cbj`, `fc`, `mac`, `ac3`, `min_conflicts` and `tree`?
bool is_textbook(Solver solver);

/// Options with hooks need a textbook solver. Where the choice is left open this makes it, with
/// the kernel's own defaults: forward checking and MRV. Throws an Error for any other solver.
Options with_textbook_solver(Options options);

/// Runs the solver that `with_textbook_solver` names.
Result solve(const Model& model, Goal goal, const Options& options, SolutionCallback callback);

}  // namespace textbook

}  // namespace bezzel
