// requests.csv, fixed.csv and history.csv, which all say something about a person on a day.

#include <functional>
#include <numeric>

#include <fmt/core.h>

#include <bezzel/problems/roster/folder/reading.hpp>

namespace bezzel::roster::folder {
namespace {

struct Entry {
    Person& who;
    int day;
    Cell what, weight;
};
using Visit = std::function<void(const Entry&)>;

std::vector<int> days_from_to(const Cell& from, const Cell& to, const Reading& reading) {
    if (to.empty()) return reading.days_of(from);
    const int first = reading.day_of(from);
    const int length = reading.day_of(to) - first;
    if (length < 0 || length > max_days)
        to.fail(fmt::format("the last day must be 0 to {} days after the first", max_days));
    std::vector<int> days(length + 1);
    std::iota(days.begin(), days.end(), first);
    return days;
}

/// Visits each entry of a list, or of a grid of people and dates. With `blanks`, the empty cells
/// count too.
void for_each_entry(const Table& table, Reading& reading, const Visit& visit, bool blanks = false) {
    const Column name = table.find_column(words_for_person).value_or(0);
    const auto person_in = [&](const Row& row) -> Person& {
        return reading.ward.people[reading.people.at(row[name].text(), row.location())];
    };
    if (const auto from = table.find_column({"date", "from", "start date", "start", "day"})) {
        const Column what = table.column({"request", "shift", "type"});
        const auto to = table.find_column({"until", "to", "end date", "end"});
        const auto weight = table.find_column({"weight"});
        table.pass_over(table.other_columns({name, from, what, to, weight}), reading.remarks);
        std::size_t entries = 0;
        for (const Row row : table.rows()) {
            if (row[what].empty() && !blanks) row[what].fail("expected a shift or 'off'");
            const std::vector<int> days = days_from_to(row[from], row[to], reading);
            row.location().limit(entries += days.size(), max_entries, "entries");
            Person& who = person_in(row);
            for (const int day : days) visit({who, day, row[what], row[weight]});
        }
        return;
    }
    std::vector<std::pair<Column, int>> days;
    for (const Column column : table.other_columns({name}))
        days.emplace_back(column, reading.day_of(table.header()[column]));
    io::Names listed("person");
    for (const Row row : table.rows()) {
        listed.add(row[name].text(), row.location());
        Person& who = person_in(row);
        for (const auto& [column, day] : days) {
            if (blanks || !row[column].empty()) visit({who, day, row[column], row[std::nullopt]});
        }
    }
}

Duty duty_named(std::string_view name, const Cell& cell, const Reading& reading) {
    if (const auto shift = reading.shifts.find(name)) return 1 + *shift;
    if (name.empty() || name == "-" || io::is_one_of(name, {"off", "day off"})) return off;
    return 1 + reading.shifts.at(name, cell.location());
}

void add_wish(const Entry& entry, const Wish& wish, Reading& reading) {
    entry.what.location().limit(++reading.wishes, max_entries, "requests and fixed cells");
    entry.who.wishes.push_back(wish);
}

/// "leave" is a day off; "off", "Early" and "not Night" are wishes. A "!" makes one hard.
Wish wish_in(std::string_view text, const Entry& entry, const Reading& reading) {
    const bool insists = text.ends_with('!');
    if (insists) text = io::trim(text.substr(0, text.size() - 1));
    const std::string word = reading.shifts.find(text) ? "" : io::fold(text);
    Wish wish{Kind::request, entry.day, off, !word.starts_with("not ")};
    if (io::is_one_of(
            word, {"leave", "annual leave", "sick leave", "holiday", "vacation", "unavailable"})) {
        wish.kind = Kind::day_off;
    } else {
        wish.duty = duty_named(wish.wanted ? text : io::trim(text.substr(3)), entry.what, reading);
    }
    wish.weight = insists ? hard : weight_in(entry.weight, reading.weight(wish.kind));
    return wish;
}

}  // namespace

void read_requests(const Table& table, Reading& reading) {
    for_each_entry(table, reading, [&](const Entry& entry) {
        if (!reading.in_period(entry.day)) {
            ++reading.outside;
            return;
        }
        for (const std::string_view text : entry.what.list())
            add_wish(entry, wish_in(text, entry, reading), reading);
    });
}

void read_fixed(const Table& table, Reading& reading) {
    for_each_entry(table, reading, [&](const Entry& entry) {
        if (!reading.in_period(entry.day)) entry.what.fail("this date is outside the period");
        add_wish(entry,
                 {Kind::fixed, entry.day, duty_named(entry.what.text(), entry.what, reading), true,
                  weight_in(entry.weight, reading.weight(Kind::fixed))},
                 reading);
    });
}

/// A person's history starts at their first entry; a later day without one was off.
void read_history(const Table& table, Reading& reading) {
    const auto remember = [&](const Entry& entry) {
        if (entry.day >= 0)
            entry.what.fail("the history must end before " + reading.ward.date_text(0));
        if (entry.day < -2 * max_run) return;  // no rule looks back so far
        Line& history = entry.who.history;
        if (std::ssize(history) < -entry.day)
            history.insert(history.begin(), -entry.day - history.size(), off);
        history.end()[entry.day] = duty_named(entry.what.text(), entry.what, reading);
    };
    for_each_entry(table, reading, remember, true);
}

}  // namespace bezzel::roster::folder
