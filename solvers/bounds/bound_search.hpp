#pragma once

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// A search that raises the bound on any objective, step by step. It waits until the collector has
/// a solution. Null if there is nothing to optimise.
[[nodiscard]] std::unique_ptr<Search> make_bound_search(Collector& collector);

}  // namespace bezzel
