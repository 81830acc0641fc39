#pragma once

#include <vector>

#include <bezzel/problems/project/network.hpp>

namespace bezzel::project {

/// Groups of tasks of which no two can run together, the longest in total first.
[[nodiscard]] std::vector<std::vector<int>> cliques_of(const Plan& plan, const Network& network);

}  // namespace bezzel::project
