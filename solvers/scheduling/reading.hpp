#pragma once

#include <optional>

#include <bezzel/csp/constraints/scheduling/workload.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel::scheduling {

/// The tasks, links and cost terms that can be made out in a model. The model may say more.
struct Reading {
    Workload workload;
    Vars starts;                           ///< By task.
    std::vector<std::vector<Atom>> taken;  ///< By task and mode.
    /// Whether nothing in it is a guess, so that what rules out a workload's cost does the model's.
    bool is_certain = true;
};

/// Nothing if the model has no resource, or a cost that is no sum of cost terms.
[[nodiscard]] std::optional<Reading> read_workload(const Model& model);

}  // namespace bezzel::scheduling
