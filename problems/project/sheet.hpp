// Reads a planner's own table of tasks. docs/project.md describes the columns.

#pragma once

#include <string>
#include <vector>

#include <bezzel/problems/io/schema.hpp>
#include <bezzel/problems/io/tables.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// The tables besides that of the tasks.
inline const io::TableNames table_names{
    "capacities, capacity, resources", "time-off, holidays, leave, absences, downtime",
    "setups, setup times, setup, changeovers", "published, published plan, previous plan"};

inline constexpr std::string_view family_headings = "family, product family, setup family";

struct Capacity {
    std::string resource;
    io::Amount amount;
    io::Location where;
};

struct SheetOptions {
    std::vector<Capacity>
        capacities;     ///< These come after those of the tables, and the last counts.
    Calendar calendar;  ///< The reader works out its `places` and holidays.
    std::optional<std::string> from;  ///< A date or a time, for the table "published".
    Value horizon = 0;  ///< In whole units: weekly time off is listed this far at least.
};

[[nodiscard]] Plan read_tasks(io::Tables tables, const SheetOptions& options, io::Reading& reading);

/// Either a row for each resource, or the names across the top and the amounts in one row below.
[[nodiscard]] std::vector<Capacity> read_capacities(io::Records records, io::Reading& reading);

/// Fills in the plan's resources and its tasks' uses from those of the sheet's other columns that
/// have a capacity, and dismisses the rest. `rows` are those of the tasks.
void read_resources(const io::Sheet& sheet, const std::vector<io::Row>& rows,
                    const std::vector<Capacity>& capacities, Plan& plan, io::Reading& reading);

/// Replaces the capacity of one of the plan's resources.
void set_capacity(Plan& plan, const Capacity& capacity);

}  // namespace bezzel::project
