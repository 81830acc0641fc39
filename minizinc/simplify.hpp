#pragma once

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// Which bounds `simplify` may narrow by what the sums imply.
enum class Tighten { infinite_bounds, all_bounds };

/// Brings each statement to its simplest form, over roots alone: it folds in what is fixed, merges
/// what is equal, turns comparisons of one variable into atoms, and drops what always holds.
/// Afterwards every variable and atom is resolved, and a gate's condition is exact or none.
void simplify(Draft& draft, Tighten tighten);

}  // namespace bezzel::flatzinc
