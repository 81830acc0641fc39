// A model as text: for a person to read, or as FlatZinc for a solver.

#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// A line for each variable, each constraint and the objective, much as they are written in C++.
[[nodiscard]] std::string to_string(const Model& model);
[[nodiscard]] std::string to_string(const Model& model, const Constraint& constraint);

/// The variables, the constraints and the objective, as `bezzel fzn` reads them. Variable number 7
/// with the name "a[2]" becomes `x7_a_2`. An opaque rule becomes a table, and throws an Error if
/// it has over 2^20 tuples.
[[nodiscard]] std::string to_flatzinc(const Model& model);

}  // namespace bezzel
