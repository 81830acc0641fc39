#pragma once

#include <bezzel/solvers/scheduling/heuristic.hpp>

namespace bezzel {

/// The model of a shop or a plan as its command makes it.
auto model_with_heuristic(const auto& problem, std::optional<Value> horizon = std::nullopt) {
    const auto instance = instance_of(problem);
    return with_heuristic(instance, [&] { return make_model(problem, horizon, *instance); });
}

}  // namespace bezzel
