// staff.csv: the people, their skills and their own limits.

#include <fmt/core.h>

#include <bezzel/problems/roster/folder/reading.hpp>

namespace bezzel::roster::folder {
namespace {

/// The shift of a heading such as "most Night" or "Max nights", or else `off`.
Duty shift_limited_by(const Cell& heading, const Ward& ward) {
    const std::string key = io::heading_key(heading.text());
    if (!key.starts_with("most") && !key.starts_with("max")) return off;
    const std::string name = key.substr(key.starts_with("most") ? 4 : 3);
    for (Duty duty = 1; duty < ward.duties(); ++duty) {
        const std::string shift = io::heading_key(ward.shifts[duty].name);
        if (name == shift || name == shift + "s") return duty;
    }
    return off;
}

struct LimitColumns {
    std::map<Kind, Column> by_rule;
    std::map<Duty, Column> by_shift;
};

LimitColumns limit_columns(const Table& table, const std::vector<Column>& columns,
                           Reading& reading) {
    LimitColumns found;
    for (const Column column : columns) {
        const Cell heading = table.header()[column];
        bool is_new = true;
        if (const auto kind = kind_in(heading); kind && is_personal(*kind)) {
            is_new = found.by_rule.emplace(*kind, column).second;
            reading.valueless.erase(*kind);
        } else if (const Duty shift = shift_limited_by(heading, reading.ward); shift != off) {
            is_new = found.by_shift.emplace(shift, column).second;
            reading.valueless.erase(Kind::most_shifts);
        } else {
            table.pass_over({column}, reading.remarks);
        }
        if (!is_new) heading.fail("two columns give " + io::in_quotes(heading.text()));
    }
    return found;
}

Limit count_limit(Kind kind, const Cell& cell, const Reading& reading, Value largest = max_days) {
    return {kind, kind != Kind::least_days_on && kind != Kind::least_days_off,
            cell.integer(0, largest), reading.weight(kind)};
}

void add_limit(Person& who, Kind kind, const Cell& cell, const Reading& reading) {
    if (kind == Kind::least_hours || kind == Kind::most_hours) {
        who.quotas[0].limits.push_back(
            {kind, kind == Kind::most_hours, minutes_in(cell), reading.weight(kind), 60});
    } else if (kind == Kind::weekends) {
        who.quotas.push_back({"weekends", {}, {count_limit(kind, cell, reading)}});
    } else if (kind == Kind::most_shifts) {
        who.quotas.push_back({"shifts",
                              std::vector<Value>(reading.ward.duties(), 1),
                              {count_limit(kind, cell, reading)}});
        who.quotas.back().amounts[off] = 0;
    } else if (kind != Kind::rest) {
        who.runs.push_back({kind == Kind::least_days_on || kind == Kind::most_days_on,
                            count_limit(kind, cell, reading, max_run)});
    }
}

/// A person's own limit replaces the one for everybody.
void add_limits(Person& who, const Row& row, const LimitColumns& columns, const Reading& reading) {
    const Ward& ward = reading.ward;
    std::map<Kind, Cell> values = reading.values;
    for (const auto& [kind, column] : columns.by_rule) {
        if (!row[column].says_nothing()) values.insert_or_assign(kind, row[column]);
    }
    who.quotas.push_back({"hours", ward.minutes()});
    for (const auto& [kind, cell] : values) add_limit(who, kind, cell, reading);
    for (const auto& [shift, column] : columns.by_shift) {
        if (row[column].says_nothing()) continue;
        who.quotas.push_back({ward.shifts[shift].name + " shifts",
                              ward.only(shift),
                              {count_limit(Kind::most_shifts, row[column], reading)}});
    }
}

void require_skills(Reading& reading) {
    Ward& ward = reading.ward;
    for (Duty shift = 1; shift < ward.duties(); ++shift) {
        const Cell& cell = reading.skill_cells[shift - 1];
        if (cell.says_nothing()) continue;
        const int skill = reading.skills.at(cell.text(), cell.location());
        for (Person& who : ward.people) {
            if (std::ranges::count(who.skills, skill) > 0) continue;
            who.quotas.push_back({fmt::format("{} shifts without the skill {}",
                                              ward.shifts[shift].name, ward.skills[skill]),
                                  ward.only(shift),
                                  {{Kind::skill, true, 0, reading.weight(Kind::skill)}}});
        }
    }
}

}  // namespace

void read_staff(const Table& table, Reading& reading) {
    const Column name = table.find_column(words_for_person).value_or(0);
    const auto skills = table.find_column({"skills", "skill", "qualifications", "roles", "role"});
    const LimitColumns columns = limit_columns(table, table.other_columns({name, skills}), reading);
    if (table.rows().empty()) table.location().fail("there is nobody on the staff");
    table.location().limit(table.rows().size(), max_people, "people");
    for (const Row row : table.rows()) {
        const io::Location where = row.location();
        reading.people.add(row[name].text(), where);
        Person& who = reading.ward.people.emplace_back(Person{std::string(row[name].text())});
        for (const std::string_view skill : row[skills].list()) {
            who.skills.push_back(reading.skills.intern(skill, where));
            where.limit(std::max<std::size_t>(reading.skills.size(), who.skills.size()), max_skills,
                        "skills");
        }
        add_limits(who, row, columns, reading);
    }
    reading.ward.skills = reading.skills.all();
    reading.skills.note_lookalikes(reading.remarks);
    require_skills(reading);
}

}  // namespace bezzel::roster::folder
