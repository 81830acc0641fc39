#include <bezzel/problems/project/timetable.hpp>

namespace bezzel::project {

const WorkCalendar& TeamCalendars::of(const std::vector<Use>& uses) {
    std::vector<int> team;
    for (const Use use : uses) {
        if (!plan_.resources[use.resource].time_off.empty()) team.push_back(use.resource);
    }
    const auto [entry, is_new] = known_.try_emplace(team);
    if (!is_new) return entry->second;
    std::vector<TimeSpan> breaks;
    for (const int resource : team)
        std::ranges::copy(plan_.resources[resource].time_off, std::back_inserter(breaks));
    return entry->second = WorkCalendar::with_breaks(std::move(breaks));
}

std::vector<Value> ends_of(const Plan& plan, const Schedule& schedule) {
    TeamCalendars calendars(plan);
    std::vector<Value> ends = schedule.starts;
    for (int i = plan.size() - 1; i >= 0; --i) {
        const Activity& task = plan.tasks[i];
        if (task.duration > 0)
            ends[i] =
                calendars.of(task.uses_in(way_of(schedule, i))).finish(ends[i], task.duration);
        for (const int part : task.parts) ends[i] = std::max(ends[i], ends[part]);
    }
    return ends;
}

bool has_changed(const Plan& plan, const Schedule& schedule, int task) {
    const std::optional<Earlier>& earlier = plan.tasks[task].earlier;
    const int way = way_of(schedule, task);
    return earlier &&
           (earlier->start != schedule.starts[task] || earlier->way.value_or(way) != way);
}

}  // namespace bezzel::project
