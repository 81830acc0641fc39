// One solution, or the best, across ranks. Each rank runs the same solver from its own seed, and
// rank 0 passes every better solution and bound on to all. The first proof ends the race.

#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/solvers/parallel/cluster.hpp>

namespace bezzel {

/// Every rank calls it with the same model. Only rank 0's result counts, and its counters are
/// those of its own search.
Result solve_across(Cluster& cluster, const Model& model, Options options);

}  // namespace bezzel
