// The steps of reading a roster's tables, one to a file, and what they hand on to each other.

#pragma once

#include <map>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/schema.hpp>
#include <bezzel/problems/roster/replanning.hpp>
#include <bezzel/problems/roster/sheets/cells.hpp>

namespace bezzel::roster::sheets {

using io::Cell, io::Column, io::Field, io::Occurs, io::Row, io::Sheet, io::Type;

/// For the entries of cover, and for the wishes. A row for a weekday or a range makes many.
inline constexpr std::size_t max_entries = 1'000'000;
inline constexpr std::size_t max_skills = 1000;

inline constexpr Field person{
    "name, person, employee, staff, full name, employee name, staff name, worker, first name",
    Type::name, Occurs::once};

/// What the staff table says of a person, where it takes the period and the absences to apply it.
struct Terms {
    std::map<Kind, Cell> values;  ///< Their own, or else those for everybody.
    std::optional<Cell> own_hours, fte;
    Weekdays works_on = all_week;
};

struct State {
    io::Reading& reading;
    io::DateReader dates;
    Ward ward;
    std::optional<io::Date> last_date;
    std::map<Kind, Weight> weights{{Kind::over_cover, 1}, {Kind::request, 1}, {Kind::contract, 1}};
    std::map<Kind, Cell> values;     ///< From the rules, for everybody.
    std::map<Kind, Cell> valueless;  ///< Rules that are listed, but so far limit nobody.
    io::Names shifts{"shift"}, people{"person"}, skills{"skill"};
    std::vector<Value> nights{0};   ///< By duty: 1 for a night.
    std::vector<Cell> skill_cells;  ///< By shift: the skill that it needs.
    std::size_t wishes = 0;
    std::map<Kind, Cell> listed;  ///< Each rule's name, where the rules have it.
    std::optional<Cell> leeway;
    std::vector<std::pair<Cell, Cell>> groups;  ///< Of "never together": the names and the weight.
    std::vector<Terms> terms;                   ///< By person.
    Grid published;                             ///< Up to the last day that it has.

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
    /// A slip in the year must not cancel somebody's leave, so this fails unless it is allowed.
    void pass_over_date(const Cell& date, const io::Location& where) const;
};

/// Each table's schema, and the step that reads it.
extern const io::Schema rules_schema, shifts_schema, staff_schema, cover_schema, entries_schema;

void read_rules(const Sheet& sheet, State& state);
void read_shifts(const Sheet& sheet, State& state);
void read_staff(const Sheet& sheet, State& state);
void read_cover(const Sheet& sheet, State& state);
void read_requests(const Sheet& sheet, State& state);
void read_fixed(const Sheet& sheet, State& state);
void read_history(const Sheet& sheet, State& state);
void read_published(const Sheet& sheet, State& state);

/// The rule of this name, if each person may have a value of their own for it.
[[nodiscard]] std::optional<Kind> personal_kind(std::string_view name);
/// `never_with` and `always_with` have a cell for each person.
void read_ties(std::span<const Cell> never_with, std::span<const Cell> always_with, State& state);
/// Adds the weekdays worked, the limits by the week and the contracts.
void apply_terms(State& state);

}  // namespace bezzel::roster::sheets
