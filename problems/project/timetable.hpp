// What follows from a schedule's starts and choices: when each task ends, and what has changed.

#pragma once

#include <map>

#include <bezzel/csp/constraints/calendar.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// The times at which a set of resources can all work. Each is worked out once.
class TeamCalendars {
public:
    explicit TeamCalendars(const Plan& plan) : plan_(plan) {}

    const WorkCalendar& of(const std::vector<Use>& uses);

private:
    const Plan& plan_;
    std::map<std::vector<int>, WorkCalendar> known_;  // by the resources that have time off
};

/// By task.
[[nodiscard]] std::vector<Value> ends_of(const Plan& plan, const Schedule& schedule);

/// Whether the task has another start or other people than in the earlier plan.
[[nodiscard]] bool has_changed(const Plan& plan, const Schedule& schedule, int task);

}  // namespace bezzel::project
