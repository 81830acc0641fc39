// The steps of reading a roster's folder, one to a file, and what they hand on to each other.

#pragma once

#include <map>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/roster/folder/cells.hpp>

namespace bezzel::roster::folder {

using io::Cell;
using io::Column;
using io::Row;
using io::Table;

/// For the entries of cover, and for the wishes. A row for a weekday or a range makes many.
inline constexpr std::size_t max_entries = 1'000'000;
inline constexpr std::size_t max_skills = 1000;

extern const io::Words words_for_person;

struct Reading {
    io::Remarks& remarks;
    io::DateReader dates;
    Ward ward;
    std::optional<io::Date> last_date;
    std::map<Kind, Weight> weights{{Kind::over_cover, 1}, {Kind::request, 1}};
    std::map<Kind, Cell> values;  ///< From the rules, for everybody.
    std::map<Kind, Cell>
        valueless;  ///< Rules that are listed, but so far have no value for anybody.
    io::Names shifts{"shift"}, people{"person"}, skills{"skill"};
    std::vector<Value> nights{0};   ///< By duty: 1 for a night.
    std::vector<Cell> skill_cells;  ///< By shift: the skill that it needs.
    std::size_t wishes = 0;
    int outside = 0;  ///< Entries passed over because their dates lie outside the period.

    [[nodiscard]] Weight weight(Kind kind) const {
        return weights.contains(kind) ? weights.at(kind) : hard;
    }
    /// Counted from the period's first day.
    [[nodiscard]] int day_of(const Cell& cell) const {
        return static_cast<int>((dates.read(cell) - *ward.first_date).count());
    }
    [[nodiscard]] bool in_period(int day) const { return day >= 0 && day < ward.days; }
    /// The day of a date, or every day of the period that falls on the cell's weekdays.
    [[nodiscard]] std::vector<int> days_of(const Cell& cell) const;
};

// In the order in which they must run.
void read_rules(const Table& table, Reading& reading);
void read_shifts(const Table& table, Reading& reading);
void find_period(const Table& cover, Reading& reading);
void read_staff(const Table& table, Reading& reading);
void read_cover(const Table& table, Reading& reading);
void read_requests(const Table& table, Reading& reading);
void read_fixed(const Table& table, Reading& reading);
void read_history(const Table& table, Reading& reading);

}  // namespace bezzel::roster::folder
