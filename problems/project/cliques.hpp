#pragma once

#include <vector>

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// Groups of tasks of which no two can run together, the longest in total first. `order` has
/// each task after all that it comes after.
[[nodiscard]] std::vector<std::vector<int>> cliques_of(const Plan& plan,
                                                       const std::vector<int>& order);

}  // namespace bezzel::project
