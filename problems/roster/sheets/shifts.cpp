// The shifts: when each shift is, and which may not follow which.

#include <fmt/core.h>

#include <bezzel/csp/domain.hpp>
#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

namespace shift {
constexpr Field name{"shift, name, shift name", Type::text, Occurs::once};
constexpr Field start{"start, from, start time"};
constexpr Field end{"end, to, end time, finish"};
constexpr Field hours{"hours, length, duration", Type::number, Occurs::maybe, "hours"};
constexpr Field skill{"skill"};
constexpr Field night{"night"};
constexpr Field not_next{"not followed by"};
}  // namespace shift

constexpr Value day_minutes = 1440;

/// In minutes from the midnight before it starts.
Interval shift_times(const Cell& start, const Cell& end, const Cell& hours) {
    const Value begins = start.empty() ? 0 : time_of_day_in(start);
    if (start.empty() || end.empty()) return {begins, begins + minutes_in(hours)};
    const Value ends = time_of_day_in(end);
    // From 9:00 to 5:00 is eight hours to those who leave out "pm", and twenty to the rest.
    const Value span = ends + day_minutes - begins;
    const bool may_be_afternoon = ends <= begins && begins < day_minutes / 2 + 60 && ends >= 60 &&
                                  !io::fold(end.text()).ends_with('m');
    constexpr Value longest_breaks = 240;
    if (may_be_afternoon && (hours.empty() ? ends != begins || !start.text().starts_with('0')
                                           : minutes_in(hours) < span - longest_breaks)) {
        end.fail(
            fmt::format("from {} to {} would be {} hours; write {}:{:02} for the afternoon, or "
                        "give that many under 'hours'",
                        start.text(), end.text(), span / 60, ends / 60 + 12, ends % 60));
    }
    return {begins, ends <= begins ? ends + day_minutes : ends};
}

void forbid_short_rests(const std::vector<Interval>& times, State& state) {
    const Value least = minutes_in(state.values.at(Kind::rest));
    for (Duty first = 1; first < state.ward.duties(); ++first) {
        for (Duty second = 1; second < state.ward.duties(); ++second) {
            if (day_minutes + times[second - 1].min - times[first - 1].max < least)
                state.ward.successions.push_back(
                    {Kind::rest, first, second, state.weight(Kind::rest)});
        }
    }
}

void forbid_successions(const Sheet& sheet, State& state) {
    for (Duty first = 1; first < state.ward.duties(); ++first) {
        const Cell cell = sheet.rows()[first - 1][shift::not_next];
        if (cell.says_nothing() && !state.shifts.find(cell.text())) continue;
        for (const std::string_view name : cell.list()) {
            const Duty second = 1 + state.shifts.at(name, cell.location());
            state.ward.successions.push_back(
                {Kind::succession, first, second, state.weight(Kind::succession)});
        }
    }
}

}  // namespace

const io::Schema shifts_schema{{&shift::name, &shift::start, &shift::end, &shift::hours,
                                &shift::skill, &shift::night, &shift::not_next},
                               "name, colour, color"};

void read_shifts(const Sheet& sheet, State& state) {
    using namespace shift;
    if (!sheet.has(start) || !sheet.has(end)) sheet.require(hours);
    sheet.location().limit(sheet.rows().size(), max_shifts, "shifts");
    const bool needs_rest = state.values.contains(Kind::rest);
    std::vector<Interval> times;
    for (const Row row : sheet.rows()) {
        const std::string folded = io::fold(row[name].text());
        if (folded == "off") row[name].fail("'off' stands for a day off, and needs no row");
        state.shifts.add(row[name].text(), row.location());
        if (row[start].empty() && needs_rest)
            row.location().fail("the rule on rest needs each shift's start");
        const auto [begins, ends] =
            times.emplace_back(shift_times(row[start], row[end], row[hours]));
        const Value minutes = row[hours].empty() ? ends - begins : minutes_in(row[hours]);
        if (begins > day_minutes || minutes > 2 * day_minutes)
            row.location().fail("a shift starts by 24:00 and lasts at most 48 hours");
        state.ward.shifts.push_back({std::string(row[name].text()), static_cast<int>(minutes)});
        const bool is_night = sheet.has(night) ? row[night].boolean()
                                               : ends > day_minutes || folded.starts_with("night");
        state.nights.push_back(is_night ? 1 : 0);
        state.skill_cells.push_back(row[skill]);
    }
    forbid_successions(sheet, state);
    if (needs_rest) forbid_short_rests(times, state);
}

}  // namespace bezzel::roster::sheets
