// The kinds of value that the cells of a roster's spreadsheets hold.

#pragma once

#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// "hard" or a whole number; `otherwise` if the cell is blank.
[[nodiscard]] Weight weight_in(const io::Cell& cell, Weight otherwise);

/// Hours such as 7.5 or 7:30, or a time of day such as 22:00 or 10 pm, in minutes.
[[nodiscard]] Value minutes_in(const io::Cell& cell);

/// The rule that a name such as "most hours" or "Max_Hours" stands for.
[[nodiscard]] std::optional<Kind> kind_named(std::string_view name);

/// The weekdays, from 0 for Monday, of "Tue", "Mon-Fri", "Sat, Sun", "weekdays", "weekend" or
/// "all". Empty for anything else.
[[nodiscard]] std::vector<int> weekdays_in(const io::Cell& cell);

}  // namespace bezzel::roster
