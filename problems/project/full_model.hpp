// The model of a plan with any of the rules that a plain one lacks. It is made of the public
// constraints alone, and leaves the search to the solvers.

#pragma once

#include <bezzel/csp/constraints/multi_mode.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

struct FullModel {
    Model model;
    std::vector<MultiModeTask> tasks;  ///< A summary has no variables.

    [[nodiscard]] Schedule schedule(const Plan& plan, const Solution& solution) const;
};

/// As `make_model`. In re-planning, the number of changed tasks is the second objective, or for
/// Aim::changes the first, before the makespan.
[[nodiscard]] FullModel make_full_model(const Plan& plan,
                                        std::optional<Value> horizon = std::nullopt);

/// If the plan can be met at all, then one of its best schedules ends by this time.
[[nodiscard]] Value full_horizon(const Plan& plan);

}  // namespace bezzel::project
