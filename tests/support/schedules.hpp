#pragma once

#include <bezzel/solvers/scheduling/greedy.hpp>

namespace bezzel {

/// The model of a shop or a plan as its command makes it, from a greedy schedule.
auto model_with_heuristic(const auto& problem, std::optional<Value> horizon = std::nullopt) {
    return make_model(problem, horizon, scheduling::with_first_schedule(instance_of(problem)));
}

}  // namespace bezzel
