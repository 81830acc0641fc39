#pragma once

#include <memory>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel::lns {

/// Large-neighbourhood search. It improves on the collector's best solution, and does nothing until
/// there is one. Null for a model without an objective.
std::unique_ptr<Search> make_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel::lns
