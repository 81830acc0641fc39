#pragma once

#include <set>

#include <bezzel/csp/model.hpp>

namespace bezzel::symmetry {

/// Constraints that only keep some variables at or below another, so that no solution is lost, and
/// none costs more, if their largest value falls: `x[i] <= k` for each i, or a cost of `max(x)`.
struct Ceiling {
    std::set<std::size_t> constraints;  ///< By position.
    std::set<int> variables;
    Var top;
};

/// The one over the most variables.
[[nodiscard]] std::optional<Ceiling> find_ceiling(const Model& model);

}  // namespace bezzel::symmetry
