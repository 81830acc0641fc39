// Finding the global constraints that a model spells out piece by piece. Each step needs a
// simplified draft, and keeps the solutions as far as the visible variables go.

#pragma once

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// Cliques of `x != y + c` become `all_different`.
void recognise_all_different(Draft& draft);

/// Cliques of "one task ends before the other starts" become `no_overlap`. It looks for what
/// `switch_rows_directly` leaves: two precedences, switched by a Boolean and by its opposite.
void recognise_machines(Draft& draft);

/// Counts of different values in the same list become one `global_cardinality`.
void recognise_cardinality(Draft& draft);

}  // namespace bezzel::flatzinc
