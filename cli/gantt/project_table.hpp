// A project's schedule as a table and as JSON.

#pragma once

#include <bezzel/cli/runner/json.hpp>
#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::cli {

/// A row for each task. problems/project/earlier.cpp reads this back.
[[nodiscard]] Rows project_rows(const project::Plan& plan, const project::Schedule& schedule);

[[nodiscard]] Json project_json(const project::Plan& plan, const project::Schedule& schedule);

}  // namespace bezzel::cli
