// The way into the kernel. solvers/solve.hpp has the same with every solver to choose from.

#pragma once

#include <bezzel/csp/state.hpp>

namespace bezzel {

/// Solves by forward checking and MRV. Of the options it reads the limits and `on_progress`.
Result search(const Model& model, Goal goal = Goal::one, const Options& options = {},
              SolutionCallback callback = {});

/// Sets up a State for `solver`, which returns whether it has proved that there is no more to find.
Result run_on_network(Collector& collector, const char* name,
                      const std::function<bool(kernel::State&)>& solver);

}  // namespace bezzel
