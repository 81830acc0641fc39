// Reads a result that --output wrote, to plan again from it.

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/project/side_tables.hpp>

namespace bezzel::project {
namespace {

namespace result_field {
constexpr io::Field task{"task", io::Type::text, io::Occurs::once};
constexpr io::Field start{"start", io::Type::number, io::Occurs::once};
constexpr io::Field end{"end", io::Type::number, io::Occurs::once};
constexpr io::Field first_day{"first day"};
constexpr io::Field last_day{"last day"};
constexpr io::Field who{"who"};
}  // namespace result_field

/// The same time of day on `date`. New holidays change which date a time stands for.
Value on_date(Value time, std::optional<io::Date> date, bool is_end, const Calendar& calendar) {
    if (!date) return time;
    const Value into_day = is_end && time > 0 ? (time - 1) % calendar.day + 1 : time % calendar.day;
    const Value days = calendar.days_before(*date);
    const bool is_workday = days < calendar.days_before(*date + std::chrono::days(1));
    return checked(Wide{days} * calendar.day + (is_workday ? into_day : 0));
}

}  // namespace

EarlierPlan::EarlierPlan(std::optional<io::Records> records, const std::optional<std::string>& from,
                         const io::Names& tasks, Shared shared)
    : plan_(shared.plan) {
    if (from && !records) throw Error("--from needs the earlier result: --published FILE");
    if (!records) return;
    const io::Location option{"--from"};
    Value& now = plan_.now.emplace(0);
    if (from && io::DateReader::looks_like_date(*from)) {
        require_dates(plan_.calendar, option);
        const Value days = plan_.calendar.days_before(shared.dates.read(*from, option));
        shared.times.bind(now, {{std::max<Value>(days, 0)}, "days"}, option);
    } else if (from) {
        const auto time = io::parse_amount(*from);
        if (!time || time->number.units < 0)
            option.fail("expected a date or a time, not " + io::in_quotes(*from));
        shared.times.bind_result(now, *time, option);
    }
    const io::Sheet sheet(std::move(*records),
                          {{&result_field::task, &result_field::start, &result_field::end,
                            &result_field::first_day, &result_field::last_day, &result_field::who},
                           "from, until, due, late by, change"},
                          shared.reading);
    shared.dates.observe(sheet);
    io::Names seen("task");
    for (const io::Row row : sheet.rows()) {
        const std::string_view name = row[result_field::task].text();
        seen.add(name, row.location());
        const auto task = tasks.find(name);
        if (!task) shared.reading.pass_over(name);
        if (!task || plan_.tasks[*task].is_summary()) continue;
        Entry& entry =
            entries_.emplace_back(Entry{.task = *task,
                                        .who = std::string(row[result_field::who].text()),
                                        .where = row.location()});
        shared.times.bind_result(entry.start, row[result_field::start].amount(), entry.where);
        shared.times.bind_result(entry.end, row[result_field::end].amount(), entry.where);
        if (row[result_field::first_day].empty() || row[result_field::last_day].empty()) continue;
        require_dates(plan_.calendar, entry.where);
        entry.first_day = shared.dates.read(row[result_field::first_day]);
        entry.last_day = shared.dates.read(row[result_field::last_day]);
    }
    if (entries_.empty()) sheet.location().fail("this names none of the plan's tasks");
}

void EarlierPlan::finish(const Progress& progress) {
    for (const Entry& entry : entries_) {
        Activity& task = plan_.tasks[entry.task];
        const Value start =
            on_date(entry.start, entry.first_day, entry.start == entry.end, plan_.calendar);
        const Value end = on_date(entry.end, entry.last_day, true, plan_.calendar);
        if (start < 0)
            entry.where.fail(
                "this lies before the project begins; keep the --start of the earlier plan");
        if (task.is_finished) {
            task.fixed_start = std::clamp<Value>(end, 0, plan_.now.value());
            continue;
        }
        // Somebody who says how much is done knows better than the earlier plan.
        Earlier& earlier = task.earlier.emplace(
            Earlier{start, std::nullopt, start < plan_.now && !progress[entry.task]});
        if (task.ways.empty() || entry.who.empty()) continue;
        earlier.way = -1;
        for (int way = 0; way < task.way_count(); ++way) {
            if (io::fold(plan_.team_of(task, way)) == io::fold(entry.who)) earlier.way = way;
        }
        if (earlier.has_begun && earlier.way == -1)
            entry.where.fail(fmt::format("{} began with {}, which is no longer one of its choices",
                                         io::in_quotes(task.name), io::in_quotes(entry.who)));
    }
}

}  // namespace bezzel::project
