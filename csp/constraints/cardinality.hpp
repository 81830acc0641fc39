#pragma once

#include <bezzel/csp/constraint.hpp>
#include <bezzel/csp/domain.hpp>

namespace bezzel {

/// Exactly `result` of the variables equal `value`.
Constraint is_count(Var result, const Vars& vars, Var value);

/// For each i, exactly `counts[i]` of the variables equal `values[i]`. Other values are free.
Constraint global_cardinality(Vars vars, std::vector<Value> values, const Vars& counts);

/// The same, with each count anywhere in a range.
Constraint cardinality_within(Vars vars, std::vector<Value> values,
                              const std::vector<Interval>& counts);

}  // namespace bezzel
