#pragma once

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

/// For a model whose variables fall into rows with rules of their own, tied together by sums: it
/// prices the sums and plans one row at a time. It finds solutions and lower bounds. Null for a
/// model of another shape.
[[nodiscard]] std::unique_ptr<Search> make_pricing_search(Collector& collector, std::uint64_t seed);

}  // namespace bezzel
