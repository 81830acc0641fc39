#pragma once

#include <bezzel/csp/propagation/arithmetic/sum.hpp>

namespace bezzel {

/// Puts a helper variable in the place of each run of terms that several long sums have in common.
void share_subtotals(Engine& engine, Sum& sum);

}  // namespace bezzel
