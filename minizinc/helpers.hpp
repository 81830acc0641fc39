// Getting rid of the Booleans that MiniZinc introduces, one for each part of a formula. These steps
// keep the solutions as far as the visible variables go. Each needs a simplified draft.

#pragma once

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// Where a Boolean stands for a comparison with a constant, gates speak of that atom instead.
void use_atoms(Draft& draft);

/// Drops the definitions of Booleans that nothing uses.
void drop_dead(Draft& draft);

/// Where a row's Boolean is used once, in a clause with one other atom, that atom switches the row
/// itself. So `a <= b \/ c <= d` needs one Boolean and two rows, not two and four. Any other
/// row whose Boolean is wanted one way only keeps just that implication.
void switch_rows_directly(Draft& draft);

}  // namespace bezzel::flatzinc
