#pragma once

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel {

/// The total weight of the variables that take `value`.
struct Total {
    Value value;
    Var amount;
};

/// The propagator behind cardinality.hpp and bin_packing.hpp. Each item's coefficient is its
/// weight, which is above 0; `totals` has distinct values, ascending.
void post_tally(Engine& engine, std::vector<Term> items, const std::vector<Total>& totals);

}  // namespace bezzel
