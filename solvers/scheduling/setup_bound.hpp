#pragma once

#include <bezzel/csp/constraints/scheduling/instance.hpp>
#include <bezzel/solvers/scheduling/problem.hpp>

namespace bezzel::scheduling {

/// No order of tasks of these families needs less set-up time in all.
[[nodiscard]] Value least_setup_time(const Table& gaps, std::span<const int> families);

/// For a problem whose plain form aims at a makespan: no schedule costs less, by the work and the
/// set-ups of each machine.
[[nodiscard]] Value least_makespan_with_setups(const Problem& problem, const Instance& plain);

}  // namespace bezzel::scheduling
