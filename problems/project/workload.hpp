// A plan as plain data, for a first schedule and a bound.

#pragma once

#include <bezzel/csp/constraints/scheduling/instance.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// Throws an Error that spells out a cycle of precedences, if there is one.
[[nodiscard]] scheduling::Instance instance_of(const Plan& plan);

[[nodiscard]] Value makespan_of(const Plan& plan, const std::vector<Value>& starts);

}  // namespace bezzel::project
