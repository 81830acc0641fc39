#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// A place that an item may go to, what it costs there, and how much room it takes.
struct Placement {
    int place;
    Value cost = 0;
    Value size = 1;
};

/// For each item, its placements. No item names a place twice.
using Placements = std::vector<std::vector<Placement>>;

/// Item i goes to `place_of[i]`, which is one of `placements[i]`. `loads[p]` is the total size at
/// place p, counted from 0, and `cost` the total cost. It bounds the cost by a min-cost flow where
/// all sizes are 1, and else by a Lagrangian relaxation.
Constraint assignment(Vars place_of, Placements placements, const Vars& loads, Var cost);

[[nodiscard]] bool has_unit_sizes(const Placements& placements);

}  // namespace bezzel
