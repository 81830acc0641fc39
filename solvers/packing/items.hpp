#pragma once

#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

/// Finds the items of a model, and gives their variables and the fixed ones a meaning. The
/// constraints that say no more than that are marked in `is_read`. Returns the `bin_packing` that
/// has given `choices` its sizes, if any.
const Packing* find_items(const Model& model, Choices& choices, std::vector<bool>& is_read);

/// Makes an item whose values are those of `x`, unless `x` has a meaning.
void add_item(const Model& model, Choices& choices, Var x);

}  // namespace bezzel::packing
