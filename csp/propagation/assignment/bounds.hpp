// The two propagators behind assignment.hpp.

#pragma once

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

struct AssignmentParts {
    Vars place_of;
    std::shared_ptr<const Placements> placements;
    Vars loads;
    Var cost;
};

/// Only where all sizes are 1.
void post_flow_bound(Engine& engine, AssignmentParts parts);

void post_lagrangian_bound(Engine& engine, AssignmentParts parts);

}  // namespace bezzel
