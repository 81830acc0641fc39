#pragma once

#include <optional>

#include <bezzel/csp/constraints/scheduling/instance.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

struct ShopVariables {
    Vars starts;                   ///< By operation.
    std::vector<BoolVars> chosen;  ///< By operation and choice.
    Vars job_ends;
    Var makespan;
};

struct ShopModel {
    Model model;
    ShopVariables variables;
};

/// Minimises the makespan among the schedules that end by `horizon`. Without one, it takes a
/// time that loses no best schedule.
[[nodiscard]] ShopModel make_model(const Shop& shop, std::optional<Value> horizon = std::nullopt);

/// The shop as plain data.
[[nodiscard]] scheduling::Instance instance_of(const Shop& shop);

/// The same, with the horizon and the hints that the first schedule of `instance` gives.
[[nodiscard]] ShopModel make_model(const Shop& shop, std::optional<Value> horizon,
                                   const scheduling::Instance& instance);

/// Its cost is the time at which its last operation ends.
[[nodiscard]] Schedule schedule_of(const Shop& shop, const ShopVariables& variables, Tuple values);

}  // namespace bezzel::jobshop
