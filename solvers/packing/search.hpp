// The search for any model in which items choose places that have capacities. It reads that part of
// the model (choices.hpp), and picks the method that suits it:
//
//  - bins, where each item has one size, and the cost is the bins in use or their largest load;
//  - a min-cost flow, where the cost is a sum over the choices and the items mostly count as 1;
//  - annealing under prices, for any other sum over the choices.

#pragma once

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// Null if the model has no such part.
[[nodiscard]] std::unique_ptr<Search> make_packing_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel
