#pragma once

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// Looks for interchangeable values and variables, and then runs a learning search that keeps few
/// of the solutions that differ only by exchanging them. It gives up if there are none.
///
/// The model itself stays as it is, because breaking symmetry hides solutions from the heuristics.
/// Null unless the goal is one solution, or the best.
[[nodiscard]] std::unique_ptr<Search> make_symmetry_search(Collector& collector);

}  // namespace bezzel
