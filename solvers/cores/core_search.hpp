#pragma once

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// A search that raises the bound on a sum of penalties until it meets a solution. It waits until
/// the collector has one. Null unless the objective is a sum of several terms.
[[nodiscard]] std::unique_ptr<Search> make_core_search(Collector& collector);

}  // namespace bezzel
