// The cover: how many people each shift needs, as a list or as a grid of days and shifts.

#include <set>
#include <tuple>

#include <fmt/core.h>

#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

namespace cover {
constexpr Field day{"date, weekday, day, days"};
constexpr Field shift{"shift"};
constexpr Field skill{"skill, role"};
constexpr Field needed{"needed, required, people, staff, staff needed, people needed", Type::number,
                       Occurs::maybe, "people"};
constexpr Field least{"least", Type::number, Occurs::maybe, "people"};
constexpr Field most{"most", Type::number, Occurs::maybe, "people"};
constexpr Field under{"under, under weight", Type::number};
constexpr Field over{"over, over weight", Type::number};
}  // namespace cover

/// What one row, or one cell of a grid, asks for. A cell that is blank asks for nothing.
struct Need {
    Cell days;
    Duty shift;
    std::optional<int> skill;
    Cell least, most, under, over;
};

bool names_days(const Cell& cell) {
    return weekdays_in(cell).any() || io::DateReader::looks_like_date(cell.text());
}

std::vector<Need> needs_in_list(const Sheet& sheet, const State& state) {
    sheet.require(cover::day);
    sheet.require(cover::shift);
    if (!sheet.has(cover::least) && !sheet.has(cover::most)) sheet.require(cover::needed);
    sheet.dismiss_others();
    std::vector<Need> needs;
    for (const Row row : sheet.rows()) {
        const Cell needed = row[cover::needed], least = row[cover::least], most = row[cover::most];
        if (needed.empty() && least.empty() && most.empty())
            row.location().fail("say how many people are needed");
        std::optional<int> skill;
        if (!row[cover::skill].says_nothing())
            skill = state.skills.at(row[cover::skill].text(), row.location());
        needs.push_back({row[cover::day],
                         1 + state.shifts.at(row[cover::shift].text(), row.location()), skill,
                         least.empty() ? needed : least, most.empty() && !skill ? needed : most,
                         row[cover::under], row[cover::over]});
    }
    return needs;
}

/// The shifts go across the top and the days down the side, or the other way round.
std::vector<Need> needs_in_grid(const Sheet& sheet, const State& state) {
    const bool days_across = sheet.has(cover::shift);
    // The days may stand under no heading, and "Day" may then be a shift.
    std::vector<Column> columns = sheet.columns(cover::day);
    columns.insert(columns.end(), sheet.others().begin(), sheet.others().end());
    std::optional<Column> days;
    if (!days_across) {
        const auto found = std::ranges::find_if(
            columns, [&](Column column) { return sheet.all_cells(column, names_days); });
        if (found == columns.end()) sheet.require(cover::day);
        days = found == columns.end() ? columns[0] : *found;
        std::erase(columns, days);
    }
    for (const Field* field : {&cover::skill, &cover::needed, &cover::least, &cover::most}) {
        for (const Column column : sheet.columns(*field)) sheet.dismiss(column);
    }
    std::vector<Need> needs;
    for (const Column column : columns) {
        const Cell heading = sheet.header()[column];
        // Beside the dates, a column "Day" may hold their weekdays.
        if (days_across
                ? !names_days(heading)
                : !state.shifts.find(heading.text()) || sheet.all_cells(column, names_days)) {
            sheet.dismiss(column, days_across ? "head it with a day" : "head it with a shift");
            continue;
        }
        for (const Row row : sheet.rows()) {
            const Cell people = row[column], shift = days_across ? row[cover::shift] : heading;
            people.require_unit("people");
            needs.push_back({days_across ? heading : row[days],
                             1 + state.shifts.at(shift.text(), row.location()),
                             {},
                             people,
                             people,
                             row[cover::under],
                             row[cover::over]});
        }
    }
    return needs;
}

/// Where the rules do not say, the period runs from the cover's first date to its last.
void find_period(const Sheet& sheet, const std::vector<Need>& needs, State& state) {
    std::optional<io::Date>&first = state.ward.first_date, &last = state.last_date;
    if (!first || !last) {
        std::vector<Cell> cells;
        for (const Need& need : needs) cells.push_back(need.days);
        if (cells.empty() ||
            std::ranges::any_of(cells, [](const Cell& cell) { return weekdays_in(cell).any(); }))
            sheet.location().fail(
                "cover by weekday needs a 'first day' and a 'last day' in the rules");
        std::map<io::Date, Cell> dates;
        for (const Cell& cell : cells) dates.emplace(state.dates.read(cell), cell);
        constexpr std::chrono::days longest_gap(27);
        const auto gap = std::ranges::adjacent_find(
            dates, [&](const auto& a, const auto& b) { return b.first - a.first > longest_gap; });
        if (gap != dates.end() && !first && !last) {
            std::next(gap)->second.fail(
                fmt::format("no date lies between {} and {}; correct the one that is wrong, or "
                            "give a 'first day' in the rules",
                            io::iso_text(gap->first), io::iso_text(std::next(gap)->first)));
        }
        first = first.value_or(dates.begin()->first);
        last = last.value_or(dates.rbegin()->first);
    }
    state.ward.days = static_cast<int>((*last - *first).count()) + 1;
    if (state.ward.days < 1 || state.ward.days > max_days)
        sheet.location().fail(fmt::format("the period from {} to {} must have 1 to {} days",
                                          io::iso_text(*first), io::iso_text(*last), max_days));
}

/// By day, shift and skill. A row for a date replaces one for its weekday, and a row for some
/// weekdays one for those and more.
auto needs_by_day(const std::vector<Need>& needs, const State& state) {
    std::vector<std::pair<Weekdays, const Need*>> widest_first;
    for (const Need& need : needs) {
        if (!need.least.empty() || !need.most.empty())
            widest_first.emplace_back(weekdays_in(need.days), &need);
    }
    std::ranges::stable_sort(widest_first, std::greater(),
                             [](const auto& entry) { return entry.first.count(); });
    std::map<std::tuple<int, Duty, std::optional<int>>, std::pair<Weekdays, const Need*>> by_day;
    for (const auto& [weekdays, need] : widest_first) {
        const io::Location where = need->least.location();
        for (const int day : state.days_of(need->days)) {
            if (!state.in_period(day)) {
                state.pass_over_date(need->days, where);
                continue;
            }
            auto& [wider, earlier] = by_day[{day, need->shift, need->skill}];
            if (earlier != nullptr && (wider == weekdays || (wider | weekdays) != wider))
                where.fail(fmt::format("duplicate cover for {}, also given at {}",
                                       state.ward.day_text(day), earlier->least.location().text()));
            wider = weekdays;
            earlier = need;
        }
        where.limit(by_day.size(), max_entries, "entries of cover");
    }
    return by_day;
}

}  // namespace

const io::Schema cover_schema{{&cover::day, &cover::shift, &cover::skill, &cover::needed,
                               &cover::least, &cover::most, &cover::under, &cover::over},
                              "",
                              true};

void read_cover(const Sheet& sheet, State& state) {
    const bool is_grid =
        !sheet.has(cover::needed) && !(sheet.has(cover::shift) && sheet.has(cover::day));
    const std::vector<Need> needs =
        is_grid ? needs_in_grid(sheet, state) : needs_in_list(sheet, state);
    find_period(sheet, needs, state);
    Ward& ward = state.ward;
    std::set<std::pair<Duty, int>> covered;
    for (const auto& [key, entry] : needs_by_day(needs, state)) {
        const auto add = [&, &need = *entry.second, day = std::get<0>(key)](
                             Kind kind, const Cell& people, const Cell& weight) {
            if (people.empty()) return;
            ward.covers.push_back({day,
                                   need.shift,
                                   need.skill,
                                   {kind, kind == Kind::over_cover, people.count(max_people),
                                    weight_in(weight, state.weight(kind))}});
            covered.emplace(need.shift, day);
        };
        add(Kind::under_cover, entry.second->least, entry.second->under);
        add(Kind::over_cover, entry.second->most, entry.second->over);
    }
    // A row for Monday to Friday alone is easily taken to close the shift at weekends.
    for (Duty shift = 1; shift < ward.duties(); ++shift) {
        int day = 0;
        while (covered.contains({shift, day})) ++day;
        if (day < ward.days)
            state.reading.note(
                fmt::format("any number may work {} on days without cover, such as {}",
                            io::in_quotes(ward.shifts[shift].name), ward.day_text(day)));
    }
}

}  // namespace bezzel::roster::sheets
