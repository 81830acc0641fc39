// The staff: the people, their skills and their own limits.

#include <fmt/core.h>

#include <bezzel/problems/io/lists.hpp>
#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

constexpr Field skill_list{"skills, skill, qualifications, roles, role"};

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
    cell.require_unit(kind == Kind::weekends      ? "weekends"
                      : kind == Kind::most_shifts ? "shifts"
                                                  : "days");
    return {kind, kind != Kind::least_days_on && kind != Kind::least_days_off, cell.count(largest),
            state.weight(kind)};
}

void add_limit(Person& who, Kind kind, const Cell& cell, const State& state) {
    if (kind == Kind::least_hours || kind == Kind::most_hours) {
        who.quotas[0].limits.push_back(
            {kind, kind == Kind::most_hours, minutes_in(cell), state.weight(kind), 60});
    } else if (kind == Kind::weekends) {
        who.quotas.push_back({"weekends", {}, {count_limit(kind, cell, state)}});
    } else if (kind == Kind::most_shifts) {
        who.quotas.push_back({"shifts",
                              std::vector<Value>(state.ward.duties(), 1),
                              {count_limit(kind, cell, state)}});
        who.quotas.back().amounts[off] = 0;
    } else if (kind != Kind::rest) {
        who.runs.push_back({kind == Kind::least_days_on || kind == Kind::most_days_on,
                            count_limit(kind, cell, state, max_run)});
    }
}

/// A person's own limit replaces the one for everybody.
void add_limits(Person& who, const Row& row, const std::map<Duty, Column>& by_shift,
                const State& state) {
    const Ward& ward = state.ward;
    std::map<Kind, Cell> values = state.values;
    for (const Field& limit : limits) {
        if (!row[limit].says_nothing()) values.insert_or_assign(kind_of(limit), row[limit]);
    }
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
    io::Schema schema{
        {&person, &skill_list}, "initials, staff number, employee number, payroll number", true};
    for (const Field& limit : limits) schema.fields.push_back(&limit);
    return schema;
}();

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
    std::vector<Cell> cells;
    for (const Row row : sheet.rows()) cells.push_back(row[skill_list]);
    const auto skills = io::read_lists(cells, {.is_plural = true}, state.skills, state.reading);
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
}

}  // namespace bezzel::roster::sheets
