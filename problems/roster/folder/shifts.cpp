// shifts.csv: when each shift is, and which may not follow which.

#include <bezzel/csp/domain.hpp>
#include <bezzel/problems/roster/folder/reading.hpp>

namespace bezzel::roster::folder {
namespace {

constexpr Value day_minutes = 1440;

/// In minutes from the midnight before it starts.
Interval shift_times(const Cell& start, const Cell& end, const Cell& hours) {
    const Value begins = start.empty() ? 0 : time_of_day_in(start);
    if (start.empty() || end.empty()) return {begins, begins + minutes_in(hours)};
    const Value ends = time_of_day_in(end);
    return {begins, ends <= begins ? ends + day_minutes : ends};
}

void forbid_short_rests(const std::vector<Interval>& times, Reading& reading) {
    const Value least = minutes_in(reading.values.at(Kind::rest));
    for (Duty first = 1; first < reading.ward.duties(); ++first) {
        for (Duty second = 1; second < reading.ward.duties(); ++second) {
            if (day_minutes + times[second - 1].min - times[first - 1].max < least)
                reading.ward.successions.push_back(
                    {Kind::rest, first, second, reading.weight(Kind::rest)});
        }
    }
}

void forbid_successions(const Table& table, std::optional<Column> column, Reading& reading) {
    for (Duty first = 1; first < reading.ward.duties(); ++first) {
        const Cell cell = table.rows()[first - 1][column];
        for (const std::string_view name : cell.list()) {
            const Duty second = 1 + reading.shifts.at(name, cell.location());
            reading.ward.successions.push_back(
                {Kind::succession, first, second, reading.weight(Kind::succession)});
        }
    }
}

}  // namespace

void read_shifts(const Table& table, Reading& reading) {
    const Column name = table.column({"shift", "name", "shift name"});
    const auto start = table.find_column({"start", "from", "start time"});
    const auto end = table.find_column({"end", "to", "end time", "finish"});
    const io::Words words_for_hours{"hours", "length", "duration"};
    const auto hours =
        start && end ? table.find_column(words_for_hours) : table.column(words_for_hours);
    const auto skill = table.find_column({"skill"});
    const auto night = table.find_column({"night"});
    const auto not_next = table.find_column({"not followed by"});
    table.pass_over(table.other_columns({name, start, end, hours, skill, night, not_next}),
                    reading.remarks);
    table.location().limit(table.rows().size(), max_shifts, "shifts");

    const bool needs_rest = reading.values.contains(Kind::rest);
    std::vector<Interval> times;
    for (const Row row : table.rows()) {
        const std::string folded = io::fold(row[name].text());
        if (folded == "off") row[name].fail("'off' stands for a day off, and needs no row");
        reading.shifts.add(row[name].text(), row.location());
        if (row[start].empty() && needs_rest)
            row.location().fail("the rule on rest needs each shift's start");
        const auto [begins, ends] =
            times.emplace_back(shift_times(row[start], row[end], row[hours]));
        const Value minutes = row[hours].empty() ? ends - begins : minutes_in(row[hours]);
        if (begins > day_minutes || minutes > 2 * day_minutes)
            row.location().fail("a shift starts by 24:00 and lasts at most 48 hours");
        reading.ward.shifts.push_back({std::string(row[name].text()), static_cast<int>(minutes)});
        const bool is_night =
            night ? row[night].boolean() : ends > day_minutes || folded.starts_with("night");
        reading.nights.push_back(is_night ? 1 : 0);
        reading.skill_cells.push_back(row[skill]);
    }
    forbid_successions(table, not_next, reading);
    if (needs_rest) forbid_short_rests(times, reading);
}

}  // namespace bezzel::roster::folder
