// The searches that search.hpp picks from. What they are given must outlive them. Each keeps count
// of its work.

#pragma once

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/packing/bins.hpp>
#include <bezzel/solvers/packing/places.hpp>

namespace bezzel::packing {

[[nodiscard]] std::unique_ptr<Search> make_bin_search(Collector& collector, std::uint64_t seed,
                                                      const Choices& choices, Bins bins);

/// Null unless each item has one small size. It stops once it has nothing more to show.
[[nodiscard]] std::unique_ptr<Search> make_flow_search(Collector& collector, std::uint64_t seed,
                                                       const Choices& choices,
                                                       const Places& places);

[[nodiscard]] std::unique_ptr<Search> make_annealing(Collector& collector, std::uint64_t seed,
                                                     const Choices& choices, const Places& places);

}  // namespace bezzel::packing
