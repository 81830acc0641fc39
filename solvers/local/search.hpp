// The local searches. They need no solution to start from. Each of these returns null if `wiring`
// is null, or if there is nothing for it to do.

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

/// For a model that mostly says which variables differ, whatever else it says. It colours them
/// with ever fewer values if the cost is the largest, and a clique bounds that cost. Under any
/// other objective it stops at the first solution.
std::unique_ptr<Search> make_tabu_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel::local
