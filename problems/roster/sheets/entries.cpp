// The requests, the fixed cells and the history, which all say something about a person on a day.

#include <functional>
#include <numeric>

#include <fmt/core.h>

#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

namespace entry_list {
constexpr Field from{"date, from, start date, start, day"};
constexpr Field to{"until, to, end date, end"};
constexpr Field what{"request, shift, type"};
constexpr Field weight{"weight", Type::number};
}  // namespace entry_list

struct Entry {
    Person& who;
    std::vector<int> days;  ///< In order.
    Cell date, what, weight;
};
using Visit = std::function<void(const Entry&)>;

std::vector<int> days_from_to(const Cell& from, const Cell& to, const State& state) {
    if (to.empty()) return state.days_of(from);
    const int first = state.day_of(from);
    const int length = state.day_of(to) - first;
    if (length < 0 || length > max_days)
        to.fail(fmt::format("the last day must be 0 to {} days after the first", max_days));
    std::vector<int> days(length + 1);
    std::iota(days.begin(), days.end(), first);
    return days;
}

/// Visits each entry of a list, or of a grid of people and dates. With `blanks`, the empty cells
/// count too.
void for_each_entry(const Sheet& sheet, State& state, const Visit& visit, bool blanks = false) {
    using namespace entry_list;
    const auto person_in = [&](const Row& row) -> Person& {
        return state.ward.people[state.people.at(row[person].text(), row.location())];
    };
    if (sheet.has(from) || sheet.has(what) || sheet.has(to)) {
        sheet.require(from);
        sheet.require(what);
        sheet.dismiss_others();
        std::size_t entries = 0;
        for (const Row row : sheet.rows()) {
            if (row[what].empty() && !blanks) row[what].fail("expected a shift or 'off'");
            const Entry entry{person_in(row), days_from_to(row[from], row[to], state), row[from],
                              row[what], row[weight]};
            row.location().limit(entries += entry.days.size(), max_entries, "entries");
            visit(entry);
        }
        return;
    }
    std::vector<std::pair<Column, std::vector<int>>> columns;
    for (const Column column : sheet.others()) {
        const Cell heading = sheet.header()[column];
        const bool is_day =
            weekdays_in(heading).any() || std::ranges::any_of(heading.text(), io::is_digit);
        if (is_day) columns.emplace_back(column, state.days_of(heading));
        if (is_day) continue;
        if (!sheet.is_harmless(column)) sheet.require_header();
        sheet.dismiss(column, "head it with a date");
    }
    io::Names listed("person");
    for (const Row row : sheet.rows()) {
        listed.add(row[person].text(), row.location());
        Person& who = person_in(row);
        for (const auto& [column, days] : columns) {
            if (blanks || !row[column].empty())
                visit({who, days, sheet.header()[column], row[column], row[weight]});
        }
    }
}

Duty duty_named(std::string_view name, const Cell& cell, const State& state) {
    if (const auto shift = state.shifts.find(name)) return 1 + *shift;
    if (name.empty() || name == "-" || io::is_one_of(name, "off, day off")) return off;
    return 1 + state.shifts.at(name, cell.location());
}

/// For each of the entry's days. A range may reach beyond the period.
void add_wish(const Entry& entry, Wish wish, State& state) {
    const std::size_t before = state.wishes;
    for (const int day : entry.days) {
        if (!state.in_period(day)) continue;
        entry.what.location().limit(++state.wishes, max_entries, "requests and fixed cells");
        wish.day = day;
        entry.who.wishes.push_back(wish);
    }
    if (state.wishes == before && !entry.days.empty())
        state.pass_over_date(entry.date, entry.what.location());
}

std::optional<Absence> absence_in(std::string_view text, const State& state) {
    if (text.ends_with('!')) text = io::trim(text.substr(0, text.size() - 1));
    if (state.shifts.find(text)) return std::nullopt;
    if (io::is_one_of(text,
                      "leave, annual leave, holiday, vacation, maternity leave, parental leave"))
        return Absence::leave;
    if (io::is_one_of(text, "sick, sick leave, sickness, off sick")) return Absence::sick;
    if (io::is_one_of(text, "training, study leave, study day")) return Absence::training;
    return std::nullopt;
}

/// "leave" is a day off; "off", "Early" and "not Night" are wishes. A "!" makes one hard.
Wish wish_in(std::string_view text, const Entry& entry, const State& state) {
    const bool insists = text.ends_with('!');
    if (insists) text = io::trim(text.substr(0, text.size() - 1));
    const std::string word = state.shifts.find(text) ? "" : io::fold(text);
    Wish wish{Kind::request, 0, off, !word.starts_with("not ")};
    if (absence_in(text, state) || io::is_one_of(word, "unavailable")) {
        wish.kind = Kind::day_off;
    } else {
        wish.duty = duty_named(wish.wanted ? text : io::trim(text.substr(3)), entry.what, state);
    }
    wish.weight = insists ? hard : weight_in(entry.weight, state.weight(wish.kind));
    return wish;
}

}  // namespace

const io::Schema entries_schema{
    {&person, &entry_list::from, &entry_list::to, &entry_list::what, &entry_list::weight},
    "",
    true};

void read_requests(const Sheet& sheet, State& state) {
    for_each_entry(sheet, state, [&](const Entry& entry) {
        for (const std::string_view text : entry.what.list()) {
            const Wish wish = wish_in(text, entry, state);
            add_wish(entry, wish, state);
            const std::optional<Absence> absence = absence_in(text, state);
            for (const int day : entry.days) {
                if (absence && wish.weight != 0 && state.in_period(day))
                    entry.who.absences.emplace(day, *absence);
            }
        }
    });
}

void read_fixed(const Sheet& sheet, State& state) {
    for_each_entry(sheet, state, [&](const Entry& entry) {
        add_wish(entry,
                 {Kind::fixed, 0, duty_named(entry.what.text(), entry.what, state), true,
                  weight_in(entry.weight, state.weight(Kind::fixed))},
                 state);
    });
}

/// A person's history starts at their first entry; a later day without one was off.
void read_history(const Sheet& sheet, State& state) {
    constexpr int earliest = -2 * max_run;  // no rule looks back farther
    std::optional<std::pair<int, Cell>> latest;
    const auto remember = [&](const Entry& entry) {
        for (const int day : entry.days) {
            if (day >= 0) entry.what.fail("the history must end before " + state.ward.date_text(0));
            if (!latest || day > latest->first) latest = {day, entry.date};
            if (day < earliest) continue;
            Line& history = entry.who.history;
            if (std::ssize(history) < -day)
                history.insert(history.begin(), -day - history.size(), off);
            history.end()[day] = duty_named(entry.what.text(), entry.what, state);
        }
    };
    for_each_entry(sheet, state, remember, true);
    constexpr int longest_gap = 27;
    if (latest && latest->first < -longest_gap)
        state.pass_over_date(latest->second, latest->second.location());
}

/// A cell without an entry is a day off, up to the last day that has one.
void read_published(const Sheet& sheet, State& state) {
    state.published.resize(state.ward.size());
    std::size_t days = 0;
    const auto remember = [&](const Entry& entry) {
        Line& line = state.published[&entry.who - state.ward.people.data()];
        const Duty duty = absence_in(entry.what.text(), state)
                              ? off
                              : duty_named(entry.what.text(), entry.what, state);
        for (const int day : entry.days) {
            if (!state.in_period(day)) {
                state.pass_over_date(entry.date, entry.what.location());
                continue;
            }
            days = std::max<std::size_t>(days, day + 1);
            line.resize(days, off);
            if (line[day] != off && line[day] != duty)
                entry.what.fail(fmt::format("{} has two entries for {}", entry.who.name,
                                            state.ward.day_text(day)));
            line[day] = duty;
        }
    };
    for_each_entry(sheet, state, remember, true);
    if (days == 0) sheet.location().fail("the published roster has no day of the period");
    for (Line& line : state.published) line.resize(days, off);
}

}  // namespace bezzel::roster::sheets
