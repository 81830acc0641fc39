#pragma once

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// A heuristic for Model::add_heuristic that improves schedules, beginning with `first`.
[[nodiscard]] SearchFactory shuffle_search(Plan plan, scheduling::Encoding encoding,
                                           Schedule first);

}  // namespace bezzel::project
