// Reads a planner's own table of tasks. docs/project.md describes the columns.

#pragma once

#include <string>
#include <vector>

#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

struct Capacity {
    std::string resource;
    io::Decimal amount;
    io::Location where;
};

struct SheetOptions {
    std::vector<Capacity> capacities;  ///< A later one for the same resource counts.
    std::vector<std::string> ignored;  ///< Headings of columns to pass over.
    Calendar calendar;                 ///< The reader works out its `places`.
    io::DateOrder date_order = io::DateOrder::unknown;
};

/// The headings by which a table of tasks, and one of capacities, is recognised.
[[nodiscard]] io::TableOptions task_headings();
[[nodiscard]] io::TableOptions capacity_headings();

/// `remarks` gets a line for each thing in the table that is passed over unasked.
[[nodiscard]] Plan read_tasks(const io::Table& table, const SheetOptions& options,
                              io::Remarks& remarks);

/// Either a row for each resource, or the names across the top and the amounts in one row below.
[[nodiscard]] std::vector<Capacity> read_capacities(const io::Table& table);

/// Replaces the capacity of one of the plan's resources.
void set_capacity(Plan& plan, const Capacity& capacity);

}  // namespace bezzel::project
