// The local search for any model. It needs no solution to start from, and proves nothing. Each of
// these returns null if `wiring` is null, or if there is nothing for it to do.

#pragma once

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/local/wiring.hpp>

namespace bezzel::local {

/// Weighting and annealing in turns.
std::unique_ptr<Search> make_search(Collector& collector, std::uint64_t seed,
                                    std::shared_ptr<const Wiring> wiring);

/// Mends broken constraints. It is the better one at finding a first solution, at polishing the
/// best, and at lowering the largest of many values.
std::unique_ptr<Search> make_weighting(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Wiring> wiring);

/// Wanders among solutions. Given time, it is the better one at lowering a sum of costs.
std::unique_ptr<Search> make_annealing(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Wiring> wiring);

}  // namespace bezzel::local
