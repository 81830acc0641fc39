#pragma once

#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel {

enum class Relation { at_most, equal, not_equal };

/// Compares the sum of `terms` with `bound`. The operators in expr.hpp come to this.
/// The sizes of the coefficients may add up to 2^60; the sum itself never overflows.
Constraint linear(const std::vector<Term>& terms, Relation relation, Value bound);

}  // namespace bezzel
