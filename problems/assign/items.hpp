// What each column and row of an assignment's main table is for.

#pragma once

#include <utility>

#include <bezzel/problems/assign/request.hpp>
#include <bezzel/problems/io/schema.hpp>

namespace bezzel::assign {

namespace items {
inline constexpr io::Field name{
    "name, item, person, student, job, full name, your name, student name, worker, employee, task, "
    "first name, given name",
    io::Type::name, io::Occurs::once};
inline constexpr io::Field surname{"last name, surname, family name"};
inline constexpr io::Field size{"size", io::Type::number};
inline constexpr io::Field choice{"choice, choices", io::Type::text, io::Occurs::any};
inline constexpr io::Field place{"place", io::Type::number, io::Occurs::any};
}  // namespace items

[[nodiscard]] io::Schema items_schema();

/// That of a column which holds a list of choices. They go on from the ranks before it.
inline constexpr std::int64_t list_rank = max_items;

/// Only one of the two is used.
struct ItemColumns {
    std::vector<std::pair<std::int64_t, io::Column>>
        choices;                     ///< Each with its rank, the best first.
    std::vector<io::Column> places;  ///< Of a grid of costs.
};

/// Dismisses the columns that are neither.
[[nodiscard]] ItemColumns sort_columns(const io::Sheet& sheet);

enum class RowKind { item, least, most };

/// For one of the `rows()` of a grid of costs. Throws an Error if it could be an item or a limit.
[[nodiscard]] RowKind kind_of_row(const io::Sheet& sheet, const io::Row& row,
                                  const io::Reading& reading);

}  // namespace bezzel::assign
