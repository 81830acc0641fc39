#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// Item i goes into bin `bin_of[i]`, counted from 0, and `loads[b]` is the total size in bin b.
/// Sizes must not be negative.
Constraint bin_packing(Vars bin_of, std::vector<Value> sizes, const Vars& loads);

/// The same, where bin b holds at most `capacities[b]`.
Constraint bin_packing_within(Vars bin_of, std::vector<Value> sizes,
                              const std::vector<Value>& capacities);

}  // namespace bezzel
