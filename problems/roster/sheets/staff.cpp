// The staff: the people, their skills and their own limits.

#include <fmt/core.h>

#include <bezzel/problems/io/lists.hpp>
#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

constexpr Field skill_list{"skills, skill, qualifications, roles, role"};
constexpr Field fte_column{"FTE, WTE, full time equivalent", Type::number};
constexpr Field works_on{"works on, working days, work days, available days"};
constexpr Field apart_column{"never with, not with"};
constexpr Field escort_column{"always with, only with"};

/// The rules that a person may have a value of their own for.
constexpr auto limits = std::to_array<Field>({
    {"least hours", Type::number},
    {"most hours", Type::number},
    {"most shifts", Type::number},
    {"least days on", Type::number},
    {"most days on", Type::number},
    {"least days off", Type::number},
    {"most days off", Type::number},
    {"most weekends", Type::number},
    {"least shifts", Type::number},
    // As text, since the last word of a heading over numbers is taken for their unit.
    {"least hours per week, least weekly hours, least hours a week, least hours/week"},
    {"most hours per week, most weekly hours, most hours a week, most hours/week"},
    {"least shifts per week, least weekly shifts, least shifts a week, least shifts/week"},
    {"most shifts per week, most weekly shifts, most shifts a week, most shifts/week"},
    {"hours per week, weekly hours, hours a week, hours/week, contracted hours per week"},
});

Kind kind_of(const Field& limit) {
    return static_cast<Kind>(std::ranges::find(kind_names(), limit.role()) - kind_names().begin());
}

/// By shift, the columns with a heading such as "most Night" or "Max nights".
std::map<Duty, Column> shift_limits(const Sheet& sheet, State& state) {
    std::map<Duty, Column> columns;
    for (const Column column : sheet.others()) {
        refuse_other_period(sheet.header()[column]);
        const std::string key = io::heading_key(sheet.header()[column].text());
        const auto is_limited = [&](const Shift& one) {
            return io::is_one_of(key,
                                 fmt::format("most {0}, most {0}s, most {0} shifts", one.name));
        };
        const auto found =
            std::find_if(state.ward.shifts.begin() + 1, state.ward.shifts.end(), is_limited);
        if (found == state.ward.shifts.end() ||
            !columns.emplace(found - state.ward.shifts.begin(), column).second)
            sheet.dismiss(column);
    }
    if (!columns.empty()) state.valueless.erase(Kind::most_shifts);
    return columns;
}

Limit count_limit(Kind kind, const Cell& cell, const State& state, Value largest = max_days) {
    cell.require_unit(kind == Kind::weekends                                    ? "weekends"
                      : kind == Kind::most_shifts || kind == Kind::least_shifts ? "shifts"
                                                                                : "days");
    return {
        kind,
        kind != Kind::least_days_on && kind != Kind::least_days_off && kind != Kind::least_shifts,
        cell.count(largest), state.weight(kind)};
}

void add_limit(Person& who, Kind kind, const Cell& cell, const State& state) {
    if (kind == Kind::least_hours || kind == Kind::most_hours) {
        who.quotas[0].limits.push_back(
            {kind, kind == Kind::most_hours, minutes_in(cell), state.weight(kind), 60});
    } else if (kind == Kind::weekends) {
        who.quotas.push_back({"weekends", {}, {count_limit(kind, cell, state)}});
    } else if (kind == Kind::most_shifts || kind == Kind::least_shifts) {
        auto quota = std::ranges::find(who.quotas, "shifts", &Quota::noun);
        if (quota == who.quotas.end())
            quota = who.quotas.insert(quota, {"shifts", state.ward.any_shift()});
        quota->limits.insert(quota->limits.begin(), count_limit(kind, cell, state));
    } else if (kind >= Kind::least_days_on && kind <= Kind::most_days_off) {
        who.runs.push_back({kind == Kind::least_days_on || kind == Kind::most_days_on,
                            count_limit(kind, cell, state, max_run)});
    }
}

/// A person's own limit replaces the one for everybody.
Terms terms_in(const Row& row, const State& state) {
    Terms terms{state.values};
    for (const Field& limit : limits) {
        if (row[limit].says_nothing()) continue;
        terms.values.insert_or_assign(kind_of(limit), row[limit]);
        if (kind_of(limit) == Kind::contract) terms.own_hours = row[limit];
    }
    if (!row[fte_column].says_nothing()) terms.fte = row[fte_column];
    const Cell days = row[works_on];
    if (!days.empty() && days.text() != "-" && !io::is_one_of(days.text(), "any, any day"))
        terms.works_on = weekdays_in(days);
    if (terms.works_on.none())
        days.fail("expected weekdays such as 'Mon-Wed' or 'Thu, Sat', not " +
                  io::in_quotes(days.text()));
    return terms;
}

void add_limits(Person& who, const Row& row, const std::map<Duty, Column>& by_shift, State& state) {
    const Ward& ward = state.ward;
    const std::map<Kind, Cell>& values = state.terms.emplace_back(terms_in(row, state)).values;
    who.quotas.push_back({"hours", ward.minutes()});
    for (const auto& [kind, cell] : values) add_limit(who, kind, cell, state);
    for (const auto& [shift, column] : by_shift) {
        if (row[column].says_nothing()) continue;
        who.quotas.push_back({ward.shifts[shift].name + " shifts",
                              ward.only(shift),
                              {count_limit(Kind::most_shifts, row[column], state)}});
    }
}

void require_skills(State& state) {
    Ward& ward = state.ward;
    for (Duty shift = 1; shift < ward.duties(); ++shift) {
        const Cell& cell = state.skill_cells[shift - 1];
        if (cell.says_nothing()) continue;
        const int skill = state.skills.at(cell.text(), cell.location());
        for (Person& who : ward.people) {
            if (std::ranges::count(who.skills, skill) > 0) continue;
            who.quotas.push_back({fmt::format("{} shifts without the skill {}",
                                              ward.shifts[shift].name, ward.skills[skill]),
                                  ward.only(shift),
                                  {{Kind::skill, true, 0, state.weight(Kind::skill)}}});
        }
    }
}

}  // namespace

const io::Schema staff_schema = [] {
    io::Schema schema{{&person, &skill_list, &fte_column, &works_on, &apart_column, &escort_column},
                      "initials, staff number, employee number, payroll number",
                      true};
    for (const Field& limit : limits) schema.fields.push_back(&limit);
    return schema;
}();

std::optional<Kind> personal_kind(std::string_view name) {
    for (const Field& limit : limits) {
        if (io::is_one_of(name, limit.headings)) return kind_of(limit);
    }
    return std::nullopt;
}

void read_staff(const Sheet& sheet, State& state) {
    sheet.require_header();
    for (const Field& limit : limits) {
        if (!sheet.has(limit)) continue;
        refuse_other_period(sheet.header()[limit]);
        state.valueless.erase(kind_of(limit));
    }
    const std::map<Duty, Column> by_shift = shift_limits(sheet, state);
    if (sheet.rows().empty()) sheet.location().fail("there is nobody on the staff");
    sheet.location().limit(sheet.rows().size(), max_people, "people");
    const auto cells_of = [&](const Field& field) {
        std::vector<Cell> cells;
        for (const Row row : sheet.rows()) cells.push_back(row[field]);
        return cells;
    };
    const auto skills =
        io::read_lists(cells_of(skill_list), {.is_plural = true}, state.skills, state.reading);
    sheet.location().limit(state.skills.size(), max_skills, "skills");
    state.skills.refuse_slips(state.reading);
    state.ward.skills = state.skills.all();
    for (const Row row : sheet.rows()) {
        const int number = state.people.add(row[person].text(), row.location());
        add_limits(
            state.ward.people.emplace_back(Person{std::string(row[person].text()), skills[number]}),
            row, by_shift, state);
    }
    require_skills(state);
    read_ties(cells_of(apart_column), cells_of(escort_column), state);
}

}  // namespace bezzel::roster::sheets
