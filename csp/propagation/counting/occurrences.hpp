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
/// weight, which is above 0.
void post_occurrences(Engine& engine, std::vector<Term> items, const std::vector<Total>& totals);

/// One count, which joins any others over the same list. It must hold under no condition.
void post_shared_count(Engine& engine, const Vars& vars, Total total);

}  // namespace bezzel
