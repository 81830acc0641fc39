// Cells start out in the order of the model's variables. That suits one array of decisions, but not
// two, such as a place and a task for each vehicle and hour.

#pragma once

#include <bezzel/solvers/pricing/subjects.hpp>

namespace bezzel::pricing {

/// Joins the cells that one term of a tie reads together, and brings those of a link close to each
/// other. Empty if there is little to gain.
[[nodiscard]] Layout better_layout(const Expressions& expressions,
                                   const std::vector<Subject>& subjects,
                                   const std::vector<int>& row_of);

}  // namespace bezzel::pricing
