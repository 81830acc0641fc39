#pragma once

#include <optional>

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

/// Minimises the makespan among the schedules that end by `horizon`. Without one, it takes the
/// makespan of a greedy schedule.
[[nodiscard]] ShopModel make_model(const Shop& shop, std::optional<Value> horizon = std::nullopt);

/// Its cost is the time at which its last operation ends.
[[nodiscard]] Schedule schedule_of(const Shop& shop, const ShopVariables& variables, Tuple values);

/// The same machines and orders, with every operation as early as it can be.
[[nodiscard]] Schedule compacted(const Shop& shop, const Schedule& schedule);

/// The shop as the heuristics see it.
[[nodiscard]] scheduling::Workload workload_of(const Shop& shop);

}  // namespace bezzel::jobshop
