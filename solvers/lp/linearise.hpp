// The rows that each kind of constraint implies. They need not say all that the constraint does.

#pragma once

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/solvers/lp/builder.hpp>

namespace bezzel::lp {

/// The relaxation of the model that `engine` has posted. Its store must be at the root.
[[nodiscard]] Program linearise(const Model& model, Engine& engine, bool optimising);

// The parts of that work. As for Builder::at_most, each row holds wherever `unless` is 0.

/// `result` is the function of that kind of the arguments, which for `element` end with the index.
void linearise_function(Builder& lp, RuleKind kind, const Form& result,
                        std::span<const Form> arguments, const Form& unless);

void linearise_resource(Builder& lp, const Resource& rule, const Form& unless);

/// Where the rows so far put a resource's tasks before a makespan, its work bounds that too. The
/// model has an objective.
void link_resources_to_cost(Builder& lp, const Model& model);

/// For the kinds that count, order or schedule, and for tables.
void linearise_global(Builder& lp, const Rule& rule, const Form& unless);

}  // namespace bezzel::lp
