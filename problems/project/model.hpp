#pragma once

#include <optional>

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/project/workload.hpp>

namespace bezzel::project {

struct PlanModel {
    Model model;
    Vars starts;  ///< By task.
};

/// Minimises what the plan aims at among the schedules that end by `horizon`. Without one, it takes
/// a time that loses no best schedule. Each constraint is named in the plan's own words.
/// Throws an Error for a cycle of precedences.
[[nodiscard]] PlanModel make_model(const Plan& plan, std::optional<Value> horizon = std::nullopt);

/// The same, with the horizon and the hints that the first schedule of `instance` gives.
[[nodiscard]] PlanModel make_model(const Plan& plan, std::optional<Value> horizon,
                                   const scheduling::Instance& instance);

/// If the plan can be met at all, then one of its best schedules ends by this time.
[[nodiscard]] Value safe_horizon(const Plan& plan);

}  // namespace bezzel::project
