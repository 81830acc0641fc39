#pragma once

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// MiniZinc turns `a[i, j]` into `k = n * i + j` and `a[k]`. On bounds alone that sum would hide
/// from `i` and `j` the values that `k` loses, so it is replaced by statements that pass them on.
/// The same goes for any short equation that is annotated with `domain`.
void strengthen_index_sums(Draft& draft);

}  // namespace bezzel::flatzinc
