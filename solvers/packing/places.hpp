#pragma once

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

/// The choices seen as an assignment. A place is a total in which each item has at most one choice,
/// and which shares no choice with another place. The choices that are left over take no room, and
/// go to further places that have no limit.
struct Places {
    Placements placements;                   ///< By item, and then by value, ascending.
    std::vector<std::vector<Value>> values;  ///< Of those placements.
    std::vector<Interval> ranges;            ///< By place.
    std::vector<int> totals;                 ///< By place, for those that are one.
    Value base_cost = 0;                     ///< What the placements' costs come on top of.

    /// Of that value among the item's; -1 if it has no such value.
    [[nodiscard]] int position(int item, Value value) const;
    /// No solution costs less, whatever these prices on the room at each place are.
    [[nodiscard]] Value bound_at(const std::vector<double>& prices) const;
};

/// Nothing if most choices are in no place, or if there are too many to list. The placements cost
/// nothing unless the cost is a sum of choices.
[[nodiscard]] std::optional<Places> find_places(const Choices& choices);

}  // namespace bezzel::packing
