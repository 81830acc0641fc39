// Counts solutions without visiting them, by variable elimination (Dechter, "Bucket elimination: a
// unifying framework for reasoning", 1999). A constraint is a table with a 1 for each tuple that it
// allows. To eliminate a variable, multiply the tables that mention it and sum over its values:
// that leaves one table on its neighbours. When no variable is left, the one cell is the count.
// The time is exponential in the most neighbours that a variable has when its turn comes, but only
// linear in the number of variables.

#pragma once

#include <optional>
#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// Open variables, by number, and all the constraints on them, by position in the model. Any other
/// variable of those constraints is fixed.
struct Component {
    std::vector<int> vars;
    std::vector<std::size_t> constraints;
};

struct EliminationPlan {
    std::vector<int> order;
    double cells = 0;  ///< How many it will compute.
};

/// Takes the variable with the fewest neighbours first. Nothing if the tables would be too large.
/// The domains are those in `store`.
std::optional<EliminationPlan> plan_elimination(const Model& model, const Store& store,
                                                const Component& component);

/// Gives `uncountable` for 2^128 or more, and nothing if the deadline passed first.
std::optional<Count> count_by_elimination(const Model& model, const Store& store,
                                          const Component& component, const EliminationPlan& plan,
                                          const Deadline& deadline);

}  // namespace bezzel
