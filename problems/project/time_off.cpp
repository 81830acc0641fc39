// A table of public holidays, and of the times at which a person or a machine does no work.

#include <fmt/core.h>

#include <bezzel/csp/constraints/calendar.hpp>
#include <bezzel/problems/project/full_model.hpp>
#include <bezzel/problems/project/side_tables.hpp>

namespace bezzel::project {
namespace {

namespace absence_field {
constexpr io::Field who{"who, resource, person, machine, staff, employee"};
constexpr io::Field from{"from, date, day, start, first day, start date, when", io::Type::number,
                         io::Occurs::once};
constexpr io::Field to{"to, until, end, last day, end date", io::Type::number};
constexpr io::Field hours{"hours, time"};
}  // namespace absence_field

constexpr std::size_t max_spans = 1'000'000;
constexpr std::chrono::days one_day(1);
constexpr Value most_days = 365'000;

}  // namespace

std::vector<int> resources_called(std::string_view name, const io::Location& where,
                                  const Plan& plan) {
    std::vector<int> found;
    std::vector<std::string> names;
    const std::string folded = io::fold(name);
    for (const Supply& supply : plan.resources) {
        if (io::fold(supply.name) == folded || io::fold(supply.column) == folded)
            found.push_back(static_cast<int>(names.size()));
        names.push_back(supply.name);
    }
    if (found.empty())
        where.fail(fmt::format("no task uses {0}{1}; to pass over it add --ignore {2}",
                               io::in_quotes(name), io::suggestion(name, names),
                               io::as_argument(name)));
    return found;
}

TimeOffTable::TimeOffTable(std::optional<io::Records> records, Shared shared) : shared_(shared) {
    if (!records) return;
    const io::Sheet sheet(
        std::move(*records),
        {{&absence_field::who, &absence_field::from, &absence_field::to, &absence_field::hours},
         "holiday, occasion, type, kind"},
        shared.reading);
    shared.dates.observe(sheet);
    for (const io::Row row : sheet.rows()) read_row(row);
    std::vector<io::Date>& holidays = shared.plan.calendar.holidays;
    std::ranges::sort(holidays);
    holidays.erase(std::unique(holidays.begin(), holidays.end()), holidays.end());
}

void TimeOffTable::read_row(const io::Row& row) {
    Calendar& calendar = shared_.plan.calendar;
    const io::Cell who = row[absence_field::who], from = row[absence_field::from],
                   hours = row[absence_field::hours];
    const io::Cell to = row[absence_field::to].says_nothing() ? from : row[absence_field::to];
    Absence absence{.where = row.location()};
    const bool is_for_all =
        who.says_nothing() || io::is_one_of(who.text(), "all, everyone, everybody");
    for (const std::string_view name : is_for_all ? std::vector<std::string_view>() : who.list()) {
        if (!shared_.reading.ignores(name))
            std::ranges::copy(resources_called(name, who.location(), shared_.plan),
                              std::back_inserter(absence.resources));
    }
    absence.weekly = parse_weekdays(row[absence_field::to].says_nothing()
                                        ? std::string(from.text())
                                        : fmt::format("{}-{}", from.text(), to.text()));
    const bool has_days = absence.weekly || calendar.first_day || !from.is_number();
    if (has_days) require_dates(calendar, from.location());
    if (has_days && !absence.weekly) {
        absence.dates = {shared_.dates.read(from), shared_.dates.read(to)};
        if (absence.dates->second < absence.dates->first) to.fail("this ends before it begins");
        absence.where.limit(std::abs((absence.dates->second - *calendar.first_day).count()),
                            most_days, "days in a calendar");
    }
    if (is_for_all) {
        if (!absence.dates || !hours.says_nothing())
            absence.where.fail(
                "time off for everybody is whole dates; for the usual week give --workdays and "
                "--hours");
        for (io::Date date = absence.dates->first; date <= absence.dates->second; date += one_day) {
            if (calendar.works_on(date)) calendar.holidays.push_back(date);
            absence.where.limit(calendar.holidays.size(), max_spans, "holidays");
        }
        return;
    }
    const auto add_span = [&](const io::Amount& first, const io::Amount& last) {
        TimeSpan& span = absences_.emplace_back(absence).span.emplace();
        shared_.times.bind(span.from, first, absence.where);
        shared_.times.bind(span.to, last, absence.where);
    };
    if (hours.says_nothing()) {
        if (has_days) return absences_.push_back(std::move(absence));
        return add_span(from.amount(), row[absence_field::to].amount());
    }
    if (calendar.hours.empty() || !has_days)
        hours.fail("hours off need --start, and the usual hours of work, such as --hours 9-17");
    for (const auto [first, last] : read_hours(hours.text(), hours.location()))
        add_span({{calendar.minutes_before(first)}, "minutes"},
                 {{calendar.minutes_before(last)}, "minutes"});
}

void TimeOffTable::add_days(const Absence& absence, io::Date first, io::Date last) {
    const Calendar& calendar = shared_.plan.calendar;
    const TimeSpan hours = absence.span.value_or(TimeSpan{0, calendar.day});
    for (io::Date date = std::max(first, *calendar.first_day); date <= last; date += one_day) {
        if (absence.weekly && !(*absence.weekly)[days_since_monday(date)]) continue;
        const Value days = calendar.days_before(date);
        if (days == calendar.days_before(date + one_day) || hours.from == hours.to) continue;
        absence.where.limit(spans_ += absence.resources.size(), max_spans, "days off");
        for (const int resource : absence.resources)
            shared_.plan.resources[resource].time_off.push_back(
                {days * calendar.day + hours.from, days * calendar.day + hours.to});
    }
}

/// After the last given time every week is like the next, so a best schedule need not have an idle
/// one. Each task is then allowed the weeks that it takes in its slowest way, and two more.
Value TimeOffTable::weekly_horizon() const {
    const Plan& plan = shared_.plan;
    const Calendar& calendar = plan.calendar;
    const Value week = calendar.day * static_cast<Value>(calendar.workdays.count());
    std::vector<std::vector<TimeSpan>> weekly(plan.resources.size());
    for (const Absence& absence : absences_) {
        const TimeSpan hours = absence.span.value_or(TimeSpan{0, calendar.day});
        const Weekdays days = absence.weekly.value_or(Weekdays()) & calendar.workdays;
        for (Value day = 0; day < std::ssize(days); ++day) {
            if (!days[day]) continue;
            for (const int resource : absence.resources)
                weekly[resource].push_back(
                    {day * calendar.day + hours.from, day * calendar.day + hours.to});
        }
    }
    Wide horizon = full_horizon(plan);
    if (!calendar.holidays.empty())
        horizon +=
            Wide{calendar.day} * std::max<Value>(calendar.days_before(calendar.holidays.back()), 0);
    for (const Activity& task : plan.tasks) {
        Value least_open = week;
        for (int way = 0; way < task.way_count(); ++way) {
            std::vector<TimeSpan> off;
            for (const Use use : task.uses_in(way))
                std::ranges::copy(weekly[use.resource], std::back_inserter(off));
            const WorkCalendar merged = WorkCalendar::with_breaks(std::move(off));
            Value open = week;
            for (const auto [from, to] : merged.breaks()) open -= to - from;
            if (open > 0) least_open = std::min(least_open, open);
        }
        horizon += Wide{week} * (least_open == week ? 1 : task.duration / least_open + 2);
    }
    return checked(horizon);
}

void TimeOffTable::finish(Value horizon) {
    Plan& plan = shared_.plan;
    for (const Absence& absence : absences_) {
        if (absence.dates) add_days(absence, absence.dates->first, absence.dates->second);
        if (absence.dates || absence.weekly) continue;
        if (absence.span->to <= absence.span->from)
            absence.where.fail("this ends before it begins");
        for (const int resource : absence.resources)
            plan.resources[resource].time_off.push_back(*absence.span);
    }
    if (std::ranges::none_of(absences_,
                             [](const Absence& absence) { return absence.weekly.has_value(); }))
        return;
    for (const Activity& task : plan.tasks) horizon = std::max(horizon, task.deadline.value_or(0));
    plan.listed_until = std::max(horizon, weekly_horizon());
    const Calendar& calendar = plan.calendar;
    const Value workdays = *plan.listed_until / calendar.day + std::ssize(calendar.holidays);
    const Value days = 7 * (workdays / static_cast<Value>(calendar.workdays.count()) + 2);
    for (const Absence& absence : absences_) {
        if (!absence.weekly) continue;
        absence.where.limit(days, most_days, "days in a calendar");
        add_days(absence, *calendar.first_day, *calendar.first_day + std::chrono::days(days));
    }
}

}  // namespace bezzel::project
