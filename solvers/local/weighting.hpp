#pragma once

#include <memory>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// A local search for any model that can be read as arithmetic; null for any other. It needs no
/// solution to start from. It is a SearchFactory.
std::unique_ptr<Search> make_weighting_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel
