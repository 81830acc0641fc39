// Cuts the top of a model's search tree into parts (Regin, Rezgui and Malapert, "Embarrassingly
// parallel search", 2013). The cuts are the search's own first decisions, so searching the parts
// one after another meets the solutions in the same order as searching the whole.

#pragma once

#include <vector>

#include <bezzel/solvers/bit_matrix/search.hpp>

namespace bezzel {

/// The part of the tree in which all of these atoms hold.
using Part = std::vector<Atom>;

/// Parts that share no solution and together hold all: about `wanted`, if the tree is big enough.
/// `matrix` is null for search on the store. If the deadline passes, they are only fewer.
[[nodiscard]] std::vector<Part> cut_into_parts(Collector& collector, const BitMatrix& matrix,
                                               std::size_t wanted);

}  // namespace bezzel
