// The variables that get a meaning other than from an equation.

#pragma once

#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

/// Finds the items of a model, and gives their variables and the fixed ones a meaning. The
/// constraints that say no more than that are marked in `is_read`. Returns the `bin_packing` that
/// has given `choices` its sizes, if any.
const Packing* find_items(const Model& model, Choices& choices, std::vector<bool>& is_read);

// Once no equation gives a further meaning. Each is true if it has given some.

/// An item with two places left may be a bare Boolean in the sums.
bool add_leftover_items(const Model& model, Choices& choices, const std::vector<bool>& is_read);
/// Where the cost is a sum of variables that are no function of the items, they are peaks.
bool add_peaks_of_cost(const Model& model, Choices& choices, const std::vector<bool>& is_read);

}  // namespace bezzel::packing
