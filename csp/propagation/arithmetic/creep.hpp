// Bounds creep when rows push each other round a cycle: `x < y` and `y < x` over a range of 10^12
// take that many steps to fail. Adding the rows up says in one step where the bounds would end.

#pragma once

#include <functional>

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// While all of `conditions` hold, the terms add up to at most `bound`. No variable has an offset.
struct Inequality {
    std::vector<Term> terms;
    Wide bound = 0;
    std::vector<Atom> conditions;
};

/// Fills in the row behind a propagator's event, or leaves it without terms if there is none.
using RowBehind = std::function<void(const Event&, Inequality&)>;

/// Finds the bounds that keep moving in `events`, which are recent changes at the current level,
/// and takes them as far as the sums of their rows allow. False on a conflict.
[[nodiscard]] bool end_creep(Store& store, std::span<const Event> events,
                             const RowBehind& row_behind);

}  // namespace bezzel
