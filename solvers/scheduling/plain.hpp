#pragma once

#include <bezzel/csp/constraints/scheduling/workload.hpp>
#include <bezzel/solvers/scheduling/problem.hpp>

namespace bezzel::scheduling {

/// A problem in the terms of a plain shop or project. Each task keeps its number, and its modes are
/// its usable ways.
struct PlainProblem {
    Workload workload;
    bool is_whole = true;  ///< Otherwise some constraints have been left out.
};

/// Nothing if the problem has a tour, or a cost that is no sum of cost terms.
[[nodiscard]] std::optional<PlainProblem> plain_form_of(const Problem& problem);

}  // namespace bezzel::scheduling
