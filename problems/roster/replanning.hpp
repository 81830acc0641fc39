// Planning the rest of a published roster again. The days that have passed become history and are
// taken off the totals, so that what was broken in them does not count.

#pragma once

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// What is to be planned.
struct Task {
    Ward ward;
    /// The rest is for re-planning. `ward` is then the part of `whole` that begins on day `from`.
    std::optional<Ward> whole;
    Grid published;
    int from = 0;

    /// The frozen days, and then a roster for `ward`.
    [[nodiscard]] Grid with_past(Grid planned) const;
};

/// `published` has at least the days before `from`. Each of its later cells costs `weight` to
/// change.
[[nodiscard]] Task replan(Ward whole, Grid published, int from, Weight weight);

/// A hundred times the largest weight, so that fewer changes come before the other wishes.
[[nodiscard]] Weight usual_change_weight(const Ward& ward);

}  // namespace bezzel::roster
