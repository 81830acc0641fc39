#pragma once

#include <memory>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// Large-neighbourhood search for any model with an objective. It improves on the collector's best
/// solution, and does nothing until there is one. It is a SearchFactory.
std::unique_ptr<Search> make_neighbourhood_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel
