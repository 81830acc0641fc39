#include <numeric>

#include <fmt/format.h>

#include <bezzel/cli/gantt/gantt.hpp>
#include <bezzel/cli/gantt/project_page.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/problems/project/links.hpp>
#include <bezzel/problems/project/timetable.hpp>
#include <bezzel/problems/project/waits.hpp>

namespace bezzel::cli {

namespace {

using project::Activity;
using project::Link;
using project::Plan;
using project::Wait;

std::string names_of(const Plan& plan, const std::vector<int>& tasks, std::string_view separator) {
    std::vector<std::string_view> names;
    names.reserve(tasks.size());
    for (const int i : tasks) names.emplace_back(plan.tasks[i].name);
    return fmt::format("{}", fmt::join(names, separator));
}

std::string in_words(const Plan& plan, const Activity& task, const Wait& wait) {
    const std::string other = wait.task ? plan.tasks[*wait.task].name : "";
    const Link& link = wait.link;
    switch (wait.kind) {
        case Wait::Kind::fixed_start:
            return task.is_finished ? "it is finished" : "its start is fixed";
        case Wait::Kind::predecessor:
            return link.from_start || link.to_end || link.lag != 0
                       ? "it " + link_in_words(plan, link)
                       : other + " ends";
        case Wait::Kind::release: return "it is released";
        case Wait::Kind::project_start: return "the project starts";
        case Wait::Kind::resource:
            return fmt::format("{} frees {}", other, plan.resources[wait.resource].name);
        case Wait::Kind::setup:
            return fmt::format("{} is set up for {}{}", plan.resources[wait.resource].name,
                               plan.families[task.family], wait.task ? " after " + other : "");
        case Wait::Kind::unchanged: return "it stays as published";
        case Wait::Kind::now: return "planning starts again";
        case Wait::Kind::summary: return "its first part starts";
        default: return "no cause: it could start sooner";
    }
}

/// Adds each task's limits and the reason for its start.
Rows with_waits(Rows table, const Plan& plan, const std::vector<Wait>& waits) {
    table[0].insert(table[0].end(),
                    {"release", "deadline", "after", "links", "parts", "starts because"});
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        std::vector<std::string> links;
        for (const Link& link : task.links) links.push_back(link_in_words(plan, link));
        table[i + 1].insert(
            table[i + 1].end(),
            {task.release > 0 ? plan.calendar.beginning(task.release) : "",
             task.deadline ? plan.calendar.ending(*task.deadline) : "",
             names_of(plan, task.after, ", "), fmt::format("{}", fmt::join(links, "; ")),
             names_of(plan, task.parts, ", "),
             in_words(plan, task, waits[i]) +
                 (waits[i].after_time_off ? ", and then time off ends" : "")});
    }
    return without_blank_columns(std::move(table));
}

/// The task's row of the table as one line, and what it uses.
std::string details_of(const Plan& plan, const Rows& table, int i, int way) {
    const auto& row = table[i + 1];
    std::vector<std::string> parts;
    for (std::size_t column = 1; column < row.size(); ++column) {
        if (!row[column].empty())
            parts.push_back(fmt::format("{} {}", table[0][column], row[column]));
    }
    for (const auto [resource, amount] : plan.tasks[i].uses_in(way)) {
        const project::Supply& supply = plan.resources[resource];
        parts.push_back(fmt::format("uses {} {}", supply.text(amount), supply.name));
    }
    return fmt::format("{}: {}", plan.tasks[i].name, fmt::join(parts, "; "));
}

/// A task that pauses has a bar for each stretch of work.
Gantt::Lane lane_of(const project::Calendar& calendar, const Activity& task, TimeSpan span,
                    const WorkCalendar& team) {
    using enum Gantt::Mark::Kind;
    const auto [start, end] = span;
    const bool late = task.due && end > *task.due;
    Gantt::Lane lane{task.name, late                ? calendar.number(end - *task.due) + " late"
                                : task.is_summary() ? "summary"
                                : task.is_finished  ? "finished"
                                                    : ""};
    const auto add_bar = [&](Value from, Value to) {
        lane.bars.push_back(
            {.start = from, .end = to, .label = calendar.number(to - from), .late = late});
    };
    Value resumed = start;
    for (const auto [from, to] : team.breaks()) {
        if (from >= end) break;
        if (from <= start) continue;
        add_bar(std::exchange(resumed, to), from);
        lane.marks.push_back({from, "pauses for time off"});
    }
    add_bar(resumed, end);
    if (task.release > 0)
        lane.marks.push_back(
            {task.release, "release " + calendar.beginning(task.release), release});
    if (task.due) lane.marks.push_back({*task.due, "due " + calendar.ending(*task.due), due});
    if (task.deadline) {
        lane.marks.push_back(
            {*task.deadline, "deadline " + calendar.ending(*task.deadline), deadline});
    }
    return lane;
}

/// A chart with the plan's axis and resources, and no task yet.
Gantt empty_chart(const Plan& plan) {
    Gantt chart{.legend = "Each bar shows its task's duration.",
                .time_text = [&](Value time) { return plan.calendar.beginning(time); }};
    if (plan.calendar.first_day)
        chart.smallest_tick = io::Decimal{1, 0}.scaled(plan.calendar.places);
    chart.colour_names = plan.families;
    for (const project::Supply& supply : plan.resources)
        chart.loads.push_back(
            {supply.name, supply.capacity, {}, [&](Value amount) { return supply.text(amount); }});
    return chart;
}

/// By task: its lane, with the lanes in the order of time.
std::vector<int> lanes_by_time(const Plan& plan, const std::vector<Value>& starts) {
    std::vector<int> order(plan.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](int i) { return std::pair(starts[i], plan.tasks[i].duration > 0); });
    std::vector<int> lanes(plan.size());
    for (int lane = 0; lane < plan.size(); ++lane) lanes[order[lane]] = lane;
    return lanes;
}

}  // namespace

std::string project_page(const Plan& plan, const project::Schedule& schedule, const Rows& times) {
    const std::vector<Value>& starts = schedule.starts;
    const std::vector<Value> ends = ends_of(plan, schedule);
    project::TeamCalendars calendars(plan);
    const std::vector<Wait> waits = project::find_waits(plan, schedule);
    const std::vector<int> chain = project::critical_chain(plan, schedule, waits);
    std::vector<bool> critical(plan.size());
    for (const int i : chain) critical[i] = true;
    const Rows table = with_waits(times, plan, waits);
    const std::vector<int> lanes = lanes_by_time(plan, starts);

    Gantt chart = empty_chart(plan);
    chart.lanes.resize(plan.size());
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        const int way = project::way_of(schedule, i);
        Gantt::Lane& lane = chart.lanes[lanes[i]] =
            lane_of(plan.calendar, task, {starts[i], ends[i]}, calendars.of(task.uses_in(way)));
        if (lane.note.empty()) lane.note = plan.team_of(task, way);
        if (has_changed(plan, schedule, i))
            lane.note += lane.note.empty() ? "changed" : ", changed";
        for (Gantt::Bar& bar : lane.bars) {
            bar.details = details_of(plan, table, i, way);
            bar.critical = critical[i];
            bar.colour = task.family;
            for (const auto [resource, amount] : task.uses_in(way))
                chart.loads[resource].uses.push_back({bar.start, bar.end, amount});
        }
        for (const Link& link : task.all_links()) {
            if (link.from_start || link.to_end) continue;
            chart.links.push_back(
                {lanes[link.task], lanes[i], false, critical[i] && link.task == waits[i].task});
        }
        if (waits[i].task &&
            (waits[i].kind == Wait::Kind::resource || waits[i].kind == Wait::Kind::setup))
            chart.links.push_back({lanes[*waits[i].task], lanes[i], true, critical[i]});
    }
    return fmt::format(
        "{}<h2>Critical chain</h2>\n<p>{}</p>\n<p class=summary>Each of these starts as soon as "
        "the one before it allows, and the last one ends the project.</p>\n<h2>Times</h2>\n{}",
        gantt_html(chart), escape_html(names_of(plan, chain, " → ")), html_table(table));
}

}  // namespace bezzel::cli
