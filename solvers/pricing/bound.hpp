#pragma once

#include <bezzel/solvers/pricing/sweeps.hpp>

namespace bezzel::pricing {

/// The Lagrangian bound. Whatever a total of 1 is charged on each tie, the cost is at least that of
/// the ties less those charges, plus each row's cheapest plan with them. None if the deadline
/// passes or the numbers are too large for doubles.
[[nodiscard]] std::optional<Value> lower_bound(const Problem& problem, Sweeps::Duals duals,
                                               Planner& planner, const Deadline& deadline);

}  // namespace bezzel::pricing
