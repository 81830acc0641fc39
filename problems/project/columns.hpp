// The parts of reading a table of tasks that sheet.cpp puts together.

#pragma once

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/project/sheet.hpp>

namespace bezzel::project {

/// `number` in units of 10^-places. It must lie from 0 to `max_number`.
[[nodiscard]] Value in_units(io::Decimal number, int places, const io::Location& where);

/// Fills in the plan's resources and its tasks' uses from those of `columns` that have a capacity.
/// A column without one is an Error, unless it can only be a comment: then it gets a remark.
void read_resources(const io::Table& table, std::span<const io::Row> rows,
                    const std::vector<io::Column>& columns, const SheetOptions& options,
                    const io::Names& tasks, Plan& plan, io::Remarks& remarks);

}  // namespace bezzel::project
