#pragma once

#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::cli {

/// Part of a page: the Gantt chart, the critical chain, and `times`, which has a row for each task,
/// with what each task waits for.
[[nodiscard]] std::string project_page(const project::Plan& plan, const project::Schedule& schedule,
                                       const Rows& times);

}  // namespace bezzel::cli
