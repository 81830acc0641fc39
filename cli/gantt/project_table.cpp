#include <bezzel/cli/gantt/project_table.hpp>
#include <bezzel/problems/project/timetable.hpp>

namespace bezzel::cli {

namespace {

using project::Activity;
using project::Plan;
using project::Schedule;

/// A milestone has one date: that of the work which leads up to it.
std::pair<std::string, std::string> first_and_last(const project::Calendar& calendar, Value start,
                                                   Value end) {
    const std::string last = end > 0 ? calendar.ending(end) : calendar.beginning(0);
    return {end > start ? calendar.beginning(start) : last, last};
}

/// Such as "was 2027-03-04 with Tom". Empty if nothing has changed.
std::string change_of(const Plan& plan, const Schedule& schedule, int i) {
    const Activity& task = plan.tasks[i];
    if (!task.earlier) return !plan.now || task.is_summary() || task.is_finished ? "" : "new";
    if (!has_changed(plan, schedule, i)) return "";
    const auto [start, way, has_begun] = *task.earlier;
    const project::Calendar& calendar = plan.calendar;
    std::string text = "was";
    if (start != schedule.starts[i]) text += " at " + calendar.number(start);
    if (start != schedule.starts[i] && calendar.first_day)
        text += " (" + first_and_last(calendar, start, start + task.duration).first + ")";
    if (way && *way != project::way_of(schedule, i))
        text += " with " + (*way < 0 ? "others" : plan.team_of(task, *way));
    return text;
}

}  // namespace

Rows project_rows(const Plan& plan, const Schedule& schedule) {
    const project::Calendar& calendar = plan.calendar;
    const std::vector<Value>& starts = schedule.starts;
    const std::vector<Value> ends = ends_of(plan, schedule);
    Rows rows;
    rows.resize(plan.size() + 1);
    const auto add_column = [&](const std::string& heading, CellType type, auto cell) {
        rows.types.push_back(type);
        rows[0].push_back(heading);
        for (int i = 0; i < plan.size(); ++i) rows[i + 1].push_back(cell(plan.tasks[i], i));
    };
    using enum CellType;
    const std::string unit = calendar.unit.empty() ? "" : " (" + calendar.unit + ")";
    add_column("task", text, [](const Activity& task, int) { return task.name; });
    add_column("start" + unit, automatic,
               [&](const Activity&, int i) { return calendar.number(starts[i]); });
    add_column("end" + unit, automatic,
               [&](const Activity&, int i) { return calendar.number(ends[i]); });
    if (calendar.first_day) {
        add_column("first day", date, [&](const Activity&, int i) {
            return first_and_last(calendar, starts[i], ends[i]).first;
        });
        if (!calendar.hours.empty())
            add_column("from", text, [&](const Activity&, int i) {
                return calendar.clock(starts[i], starts[i] == ends[i] && ends[i] > 0);
            });
        add_column("last day", date, [&](const Activity&, int i) {
            return first_and_last(calendar, starts[i], ends[i]).second;
        });
        if (!calendar.hours.empty())
            add_column("until", text, [&](const Activity&, int i) {
                return calendar.clock(ends[i], ends[i] > 0);
            });
    }
    if (std::ranges::any_of(plan.tasks, [](const Activity& task) { return !task.ways.empty(); }))
        add_column("who", text, [&](const Activity& task, int i) {
            return plan.team_of(task, project::way_of(schedule, i));
        });
    if (std::ranges::any_of(plan.tasks,
                            [](const Activity& task) { return task.due.has_value(); })) {
        add_column("due", calendar.first_day ? date : automatic, [&](const Activity& task, int) {
            return task.due ? calendar.ending(*task.due) : "";
        });
        add_column("late by", automatic, [&](const Activity& task, int i) {
            return task.due ? calendar.number(std::max<Value>(ends[i] - *task.due, 0)) : "";
        });
    }
    if (plan.now)
        add_column("change", text,
                   [&](const Activity&, int i) { return change_of(plan, schedule, i); });
    return rows;
}

Json project_json(const Plan& plan, const Schedule& schedule) {
    const std::vector<Value> ends = ends_of(plan, schedule);
    Json starts = Json::object(), dates = starts, last_times = starts, who = starts,
         changes = starts;
    const bool is_plain = plan.is_plain();
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        add_member(starts, task.name, json_decimal(plan.calendar.number(schedule.starts[i])));
        if (plan.calendar.first_day)
            add_member(dates, task.name,
                       first_and_last(plan.calendar, schedule.starts[i], ends[i]).first);
        if (!is_plain)
            add_member(last_times, task.name, json_decimal(plan.calendar.number(ends[i])));
        if (!task.ways.empty())
            add_member(who, task.name, plan.team_of(task, project::way_of(schedule, i)));
        if (const std::string change = change_of(plan, schedule, i); !change.empty())
            add_member(changes, task.name, change);
    }
    Json solution = Json::object({{"starts", starts}});
    if (!is_plain) solution["ends"] = std::move(last_times);
    if (!plan.calendar.unit.empty()) solution["unit"] = plan.calendar.unit;
    if (plan.calendar.first_day) solution["dates"] = std::move(dates);
    if (!who.empty()) solution["who"] = std::move(who);
    if (plan.now) solution["changes"] = std::move(changes);
    return solution;
}

}  // namespace bezzel::cli
