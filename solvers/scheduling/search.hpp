#pragma once

#include <memory>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// The heuristics of solvers/scheduling, for a model in which a workload can be made out; null for
/// any other. It is a SearchFactory.
std::unique_ptr<Search> make_schedule_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel
