#pragma once

#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/scheduling/problem.hpp>

namespace bezzel::scheduling {

/// Whether the model has a resource, or a circuit whose arcs could set times.
[[nodiscard]] bool may_be_schedule(const Model& model);

/// What can be made out in a model, which may say more. `engine` has some of its constraints,
/// and has propagated them. Nothing if there is no task, or numbers are too large.
[[nodiscard]] std::optional<Problem> read_problem(const Model& model, Engine& engine);

}  // namespace bezzel::scheduling
