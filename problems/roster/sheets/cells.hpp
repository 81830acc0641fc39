// The kinds of value that the cells of a roster's spreadsheets hold.

#pragma once

#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster::sheets {

/// "hard" or a whole number; `otherwise` if the cell is blank.
[[nodiscard]] Weight weight_in(const io::Cell& cell, Weight otherwise);

/// Hours such as 7.5 or 7:30, in minutes.
[[nodiscard]] Value minutes_in(const io::Cell& cell);

/// 22:00, 22, 2200, 22.00 or 10 pm, in minutes from midnight.
[[nodiscard]] Value time_of_day_in(const io::Cell& cell);

/// A heading's brackets are passed over, and "(per week)" must not be.
void refuse_other_period(const io::Cell& cell);

/// The rule that a name such as "most hours" or "Max_Hours" stands for.
[[nodiscard]] std::optional<Kind> kind_in(const io::Cell& cell);

/// Those of "Tue", "Mon-Fri", "Sat, Sun", "weekdays", "weekend" or "all". None for anything else.
[[nodiscard]] Weekdays weekdays_in(const io::Cell& cell);

}  // namespace bezzel::roster::sheets
