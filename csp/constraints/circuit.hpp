#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// Following `next` from any node visits all the nodes, which count from 0, and comes back. No node
/// is its own successor, so there is no circuit of one node. See `shifted` for other numberings.
Constraint circuit(Vars next);

/// The nodes that are not their own successor form one circuit. There may be none.
Constraint subcircuit(Vars next);

}  // namespace bezzel
