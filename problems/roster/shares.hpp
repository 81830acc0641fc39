// Fair shares. Those who can do some work share what the cover needs of it, in proportion to their
// contracts less their absences. Without contracts it goes by the most hours, if all have that
// limit. Each function adds the limits to the ward, or returns false if there is nothing to share.

#pragma once

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// Each gets their share, rounded up or down. `is_night` is 1 or 0 for each duty.
bool share_nights(Ward& ward, const std::vector<Value>& is_night, Weight weight);
/// The same for the shifts on Saturdays and Sundays.
bool share_weekends(Ward& ward, Weight weight);
/// Each gets their share, give or take less than the longest shift.
bool share_hours(Ward& ward, Weight weight);

}  // namespace bezzel::roster
